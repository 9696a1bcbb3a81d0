import {
  defaultRangeExtractor,
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
} from '@tanstack/virtual-core';
import type { RefObject } from 'preact';
import { useCallback, useLayoutEffect, useState } from 'preact/hooks';

export interface AxisOptions {
  scroller: RefObject<HTMLElement | null>;
  horizontal: boolean;
  count: number;
  /** Sizes are read again when this function changes. */
  sizeOf(index: number): number;
  overscan: number;
  /** The pixels that sticky parts cover at the start and at the end. */
  covered: [start: number, end: number];
  /** Indexes that are rendered even when out of view. */
  active: number;
  pinned?: number;
}

/** Tells which of the grid's rows, or which of its columns, to render. */
export function useAxis({ scroller, sizeOf, covered, active, pinned = -1, ...rest }: AxisOptions) {
  const [, setRenders] = useState(0);
  const { count } = rest;
  const options = {
    ...rest,
    getScrollElement: () => scroller.current,
    estimateSize: sizeOf,
    paddingStart: covered[0],
    scrollPaddingStart: covered[0],
    scrollPaddingEnd: covered[1],
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
    onChange: () => setRenders((renders) => renders + 1),
    // The virtualizer keeps its measurements for as long as this function stays the same.
    getItemKey: useCallback((index: number) => index, [sizeOf]),
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) => {
        const indexes = new Set([...defaultRangeExtractor(range), active, pinned]);
        return [...indexes].filter((index) => index >= 0 && index < count).sort((a, b) => a - b);
      },
      [active, pinned, count],
    ),
  };
  const [axis] = useState(() => new Virtualizer<HTMLElement, HTMLElement>(options));
  axis.setOptions(options);
  useLayoutEffect(() => axis._didMount(), [axis]);
  useLayoutEffect(() => axis._willUpdate());
  return axis;
}
