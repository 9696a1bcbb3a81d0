// The engine reads Arrow itself, but has no room for the codecs. A compressed batch may store any buffer as it is, so
// this puts every buffer in that form, and changes nothing else. The slots are those of Message.fbs and File.fbs.
import { concatenate } from '../client/file-bytes.ts';
import { type Budget, requireRoomFor } from './budget.ts';
import { unlz4, unzstd } from './compression.ts';

const slots = {
  message: { kind: 1, header: 2, bodyLength: 3 },
  dictionary: { batch: 1 },
  batch: { buffers: 2, compression: 3 },
  compression: { codec: 0 },
  footer: { dictionaries: 2, batches: 3 },
};
const [dictionaryKind, batchKind] = [2, 3];
const zstdCodec = 1;
const prefixBytes = 8;
/** What stands in the place of a buffer's length, if it is not compressed. */
const storedMark = new Uint8Array(prefixBytes).fill(0xff);

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const int64At = (view: DataView, at: number) => Number(view.getBigInt64(at, true));

function part(bytes: Uint8Array, start: number, length: number): Uint8Array {
  if (start < 0 || length < 0 || start + length > bytes.length) throw new Error('a part lies outside it');
  return bytes.subarray(start, start + length);
}

/** A FlatBuffers table. */
class Table {
  readonly view: DataView;
  readonly #start: number;

  /** `reference` is where the offset to the table lies. */
  constructor(view: DataView, reference: number) {
    this.view = view;
    this.#start = reference + view.getUint32(reference, true);
  }

  /** Where a field lies, or 0 if it is absent. */
  at(slot: number): number {
    const vtable = this.#start - this.view.getInt32(this.#start, true);
    const entry = 4 + 2 * slot;
    const offset = entry < this.view.getUint16(vtable, true) ? this.view.getUint16(vtable + entry, true) : 0;
    return offset && this.#start + offset;
  }

  byte(slot: number): number {
    return this.at(slot) && this.view.getUint8(this.at(slot));
  }

  child(slot: number): Table | undefined {
    return this.at(slot) ? new Table(this.view, this.at(slot)) : undefined;
  }

  /** Where each struct of a vector lies. */
  *items(slot: number, width: number): Iterable<number> {
    if (!this.at(slot)) return;
    const vector = this.at(slot) + this.view.getUint32(this.at(slot), true);
    for (let index = 0; index < this.view.getUint32(vector, true); index++) yield vector + 4 + index * width;
  }
}

function batchIn(message: Table): Table | undefined {
  const [kind, header] = [message.byte(slots.message.kind), message.child(slots.message.header)];
  if (kind === dictionaryKind) return header?.child(slots.dictionary.batch);
  return kind === batchKind ? header : undefined;
}

/** The pieces of the new file. Messages are changed in place, to say where their buffers now lie. */
class Rewrite {
  readonly pieces: Uint8Array[] = [];
  length = 0;
  isChanged = false;
  readonly #bytes: Uint8Array;
  readonly #budget: Budget;

  constructor(bytes: Uint8Array, budget: Budget) {
    this.#bytes = bytes;
    this.#budget = budget;
  }

  add(piece: Uint8Array): void {
    this.pieces.push(piece);
    this.length += piece.length;
    requireRoomFor(this.length);
  }

  /** Returns where the message ends. */
  addMessage(start: number): number {
    const metadataLength = viewOf(this.#bytes).getInt32(start + 4, true);
    const metadata = part(this.#bytes, start, prefixBytes + Math.max(0, metadataLength));
    this.add(metadata);
    const message = metadataLength > 0 ? new Table(viewOf(metadata), prefixBytes) : undefined;
    const lengthAt = message?.at(slots.message.bodyLength);
    if (!message || !lengthAt) return start + metadata.length;

    const body = part(this.#bytes, start + metadata.length, int64At(message.view, lengthAt));
    const bodyStart = this.length;
    this.#addBody(body, batchIn(message));
    message.view.setBigInt64(lengthAt, BigInt(this.length - bodyStart), true);
    return start + metadata.length + body.length;
  }

  #addBody(body: Uint8Array, batch?: Table): void {
    const compression = batch?.child(slots.batch.compression);
    if (!batch || !compression) return void this.add(body);
    this.isChanged = true;
    const [bodyStart, { view }] = [this.length, batch];
    for (const buffer of batch.items(slots.batch.buffers, 16)) {
      const compressed = part(body, int64At(view, buffer), int64At(view, buffer + 8));
      const plain = this.#decompress(compressed, compression.byte(slots.compression.codec));
      view.setBigInt64(buffer, BigInt(this.length - bodyStart), true);
      view.setBigInt64(buffer + 8, BigInt(prefixBytes + plain.length), true);
      this.add(storedMark);
      this.add(plain);
    }
  }

  #decompress(buffer: Uint8Array, codec: number): Uint8Array {
    if (buffer.length === 0) return buffer;
    const [length, data] = [int64At(viewOf(buffer), 0), buffer.subarray(prefixBytes)];
    if (length <= 0) return length < 0 ? data : new Uint8Array();
    return codec === zstdCodec ? unzstd(data, this.#budget) : unlz4(data, length, this.#budget);
  }
}

function rewriteFile(bytes: Uint8Array, rewrite: Rewrite): void {
  const endingBytes = 4 + 'ARROW1'.length;
  const footerLength = viewOf(bytes).getInt32(bytes.length - endingBytes, true);
  // A copy, as a file that turns out not to be compressed must stay as it is.
  const ending = part(bytes, bytes.length - endingBytes - footerLength, footerLength + endingBytes).slice();
  const footer = new Table(viewOf(ending), 0);
  const { view } = footer;
  rewrite.add(bytes.subarray(0, prefixBytes));
  for (const slot of [slots.footer.dictionaries, slots.footer.batches]) {
    for (const block of footer.items(slot, 24)) {
      const start = rewrite.length;
      rewrite.addMessage(int64At(view, block));
      view.setBigInt64(block, BigInt(start), true);
      view.setBigInt64(block + 16, BigInt(rewrite.length - start - view.getInt32(block + 8, true)), true);
    }
  }
  rewrite.add(ending);
}

export function uncompressArrow(bytes: Uint8Array, budget: Budget): Uint8Array {
  const rewrite = new Rewrite(bytes, budget);
  if (bytes[0] === 'A'.charCodeAt(0)) rewriteFile(bytes, rewrite);
  else for (let at = 0; at < bytes.length; ) at = rewrite.addMessage(at);
  return rewrite.isChanged ? concatenate(rewrite.pieces) : bytes;
}
