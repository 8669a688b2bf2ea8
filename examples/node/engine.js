// ml-hclust as an engine:  npm install && clusterspec run --command "node engine.js"
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { agnes } from "ml-hclust";

// agnes returns a tree, and not the order of its merges. Heights give that order back,
// except for centroid and median, which may invert: those are left unsupported.
const METHODS = { single: "single", complete: "complete", average: "average", weighted: "wpgma", ward: "ward2" };

function linkage({ points, dissimilarity, method }) {
  const root = agnes(points ?? dissimilarity, { method: METHODS[method], isDistanceMatrix: !points });
  const ids = new Map();
  const id = (node) => (node.isLeaf ? node.index : ids.get(node));
  const waiting = [];
  root.traverse((node) => node.isLeaf || waiting.push(node));
  waiting.sort((a, b) => a.height - b.height);
  const rows = [];
  while (waiting.length) {
    const next = waiting.findIndex((node) => node.children.every((child) => id(child) !== undefined));
    const [node] = waiting.splice(next, 1);
    ids.set(node, root.size + rows.length);
    rows.push([...node.children.map(id), node.height, node.size]);
  }
  return rows;
}

function reply(request) {
  if (!METHODS[request.arguments.method]) return { unsupported: true };
  try {
    const start = performance.now();
    return { answer: linkage(request.arguments), seconds: (performance.now() - start) / 1000 };
  } catch (error) {
    return { error: String(error) };
  }
}

const say = (message) => console.log(JSON.stringify(message));
const { version } = JSON.parse(readFileSync(new URL("node_modules/ml-hclust/package.json", import.meta.url)));

say({
  protocol: 1,
  operations: { linkage: ["points", "dissimilarity", "method"] },
  conventions: { ward_height: "sqrt(2n*delta)" },
  versions: { node: process.versions.node, "ml-hclust": version },
});

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  say({ id: request.id, ...reply(request) });
}
