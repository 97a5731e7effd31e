// The report's data, as entry.py and schema.py write it. work.js lays corrections over it.

const { about, schema, pages } = JSON.parse(byId("data").textContent);
pages.forEach((page, index) => (page.index = index));

/** The folder that all the pages lie in, which the table need not repeat. */
const sharedFolder = pages.reduce(
  (folder, { source }) => {
    while (!source.startsWith(folder)) folder = folder.replace(/[^/\\]*[/\\]$/, "");
    return folder;
  },
  pages[0]?.source.match(/^.*[/\\]/)?.[0] ?? "",
);

/** One of a page's packed parts: its `detail` for showing it, or what is `carried` in its label. */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}
