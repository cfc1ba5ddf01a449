// The WebAssembly, which is inside the script so that nothing has to be fetched.

/** The WebAssembly module, gzipped and in base 64. It is filled in by `bundle.ts`. */
declare const PACKED_WASM: string;

export async function compile(): Promise<WebAssembly.Module> {
  const text = atob(PACKED_WASM);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}
