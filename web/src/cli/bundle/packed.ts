// What `ppl bundle` and the script inside a bundle agree on.

export interface PackedFile {
  /** Its path from the page. */
  name: string;
  type: string;
  /** Gzipped. */
  base64: string;
}

/** What a packed module is imported as. An import map leads from it to a Blob. */
export const moduleName = (name: string) => `packed/${name}`;
