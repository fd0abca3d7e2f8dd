/** CommonJS, because `require` is the one way to have a bundler load a module both on demand and at once. */
function requireLeaflet(): typeof import('leaflet') | undefined {
  try {
    return require('leaflet');
  } catch {
    // It is an optional dependency.
    return undefined;
  }
}

export = requireLeaflet;
