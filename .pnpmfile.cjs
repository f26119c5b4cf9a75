// Node 24 comes from npm, one package per platform. Those packages state `os` and `cpu` as strings
// and pnpm only honours lists, so without this hook it would install other platforms' builds too.
function readPackage(manifest) {
  if (typeof manifest.os === "string") manifest.os = [manifest.os];
  if (typeof manifest.cpu === "string") manifest.cpu = [manifest.cpu];
  return manifest;
}

module.exports = { hooks: { readPackage } };
