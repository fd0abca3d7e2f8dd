// An Emscripten JavaScript library. Our bindings pass only numbers, so embind need not learn its other types.

// Some versions leave it to those types to ask for a constant that numbers use too.
const needed = ['$GenericWireTypeSize'].filter((name) => name in LibraryManager.library);

for (const type of ['bigint', 'bool', 'emval', 'memory_view', 'std_string', 'std_wstring']) {
  const name = `_embind_register_${type}`;
  // Emscripten wants a parameter for each one in the signature.
  addToLibrary({ [name]: (_a, _b, _c, _d, _e) => {}, [`${name}__deps`]: needed });
}
