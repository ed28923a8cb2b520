// What the Worker uses of the generated bindings, which the build joins to it.

export function initSync(source: { module: WebAssembly.Module }): unknown;
export function serve(): void;
