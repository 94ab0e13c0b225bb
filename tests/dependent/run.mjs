import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const { counted, published } = (await WebAssembly.instantiate(readFileSync(process.argv[2]))).instance.exports;
for (let position = 0; position < 6; position++) {
  const nodes = counted(position, 5);
  assert.equal(nodes, published(position, 5));
  console.log(`position ${position + 1}: ${nodes} nodes`);
}
