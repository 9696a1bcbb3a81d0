interface TabsProps<Key extends string> {
  label: string;
  /** Each tab's key and name, in order. */
  tabs: Record<Key, string>;
  selected: Key;
  /** The id of the element that shows the selected tab. */
  panel: string;
  onSelect(key: Key): void;
}

export function Tabs<Key extends string>({ label, tabs, selected, panel, onSelect }: TabsProps<Key>) {
  const keys = Object.keys(tabs) as Key[];

  function onKeyDown(event: KeyboardEvent) {
    const at = keys.indexOf(selected);
    const move = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (move === undefined) return;
    event.preventDefault();
    const index = (move + keys.length) % keys.length;
    onSelect(keys[index] ?? selected);
    (event.currentTarget as HTMLElement).querySelectorAll('button')[index]?.focus();
  }

  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {keys.map((key) => (
        <button
          key={key}
          type="button"
          role="tab"
          aria-selected={key === selected}
          aria-controls={panel}
          tabIndex={key === selected ? 0 : -1}
          onClick={() => onSelect(key)}
        >
          {tabs[key]}
        </button>
      ))}
    </div>
  );
}
