// Pyodide tries small modules that use wasm-gc, and does without them if they do not compile. On
// iOS 18.3.1 and some later versions they compile, and crash the page. So here they do not compile.
// A worker cannot tell an iPad from a Mac, so this holds for all of WebKit.

const CODE_SECTION = 10;
const GC_INSTRUCTION = 0xfb;
// In a whole program, that byte also turns up inside numbers.
const SMALL_BYTES = 4096;

function usesGc(source) {
  if (source.byteLength > SMALL_BYTES) return false;
  const bytes = new Uint8Array(source.buffer ?? source, source.byteOffset, source.byteLength);
  for (let at = 8; at < bytes.length; ) {
    const section = bytes[at++];
    let size = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      size |= (bytes[at] & 0x7f) << shift;
      more = bytes[at++] > 0x7f;
    }
    if (section === CODE_SECTION) return bytes.subarray(at, at + size).includes(GC_INSTRUCTION);
    at += size >>> 0;
  }
  return false;
}

function checked(source) {
  if (usesGc(source)) throw new WebAssembly.CompileError("wasm-gc may crash this browser.");
  return source;
}

if (/AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent)) {
  const { compile, instantiate, validate, Module } = WebAssembly;
  WebAssembly.compile = async (source, ...rest) => compile(checked(source), ...rest);
  WebAssembly.instantiate = async (source, ...rest) =>
    instantiate(source instanceof Module ? source : checked(source), ...rest);
  WebAssembly.validate = (source, ...rest) => !usesGc(source) && validate(source, ...rest);
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [source, ...rest]) => new Module(checked(source), ...rest),
  });
}
