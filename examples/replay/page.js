"use strict";
const byId = (id) => document.getElementById(id);
const frames = JSON.parse(byId("frames").textContent).map(
  ([parent, next, board, moved, check, number, white, black, words, taken]) =>
    ({ parent, next, board, moved, check, number, white, black, words, taken }));
const drawings = Object.fromEntries([...byId("pieces").children].map((piece) => [piece.dataset.piece, piece]));
const cells = Array.from({ length: 64 }, () => byId("board").appendChild(document.createElement("div")));
let current = 0;
let flipped = false;

function setPieces(element, letters) {
  if (element.dataset.pieces === letters) return;
  element.dataset.pieces = letters;
  element.replaceChildren(...[...letters].map((letter) => drawings[letter].cloneNode(true)));
}

function drawBoard(frame) {
  cells.forEach((cell, index) => {
    const square = index ^ (flipped ? 7 : 56);
    const [file, rank] = ["abcdefgh"[square & 7], (square >> 3) + 1];
    cell.dataset.square = file + rank;
    cell.dataset.file = index >= 56 ? file : "";
    cell.dataset.rank = index % 8 === 0 ? rank : "";
    cell.classList.toggle("dark", (square + rank) % 2 === 1);
    cell.classList.toggle("moved", frame.moved.includes(square));
    cell.classList.toggle("check", frame.check === square);
    setPieces(cell, frame.board[square].replace(".", ""));
  });
}

// Only the list scrolls, so that on a phone the board stays in view.
function markInList(index) {
  const [list, link] = [byId("moves"), byId(`m${index}`)];
  byId(`m${current}`)?.classList.remove("current");
  link?.classList.add("current");
  const top = link?.offsetTop ?? 0;
  if (top < list.scrollTop || top > list.scrollTop + list.clientHeight - 40) list.scrollTop = top - list.clientHeight / 2;
}

function show(index) {
  if (index === null) return;
  const frame = frames[index];
  markInList(index);
  current = index;
  drawBoard(frame);
  for (const field of ["number", "white", "black", "words"]) byId(field).textContent = frame[field];
  setPieces(byId("taken-by-white"), frame.taken[0]);
  setPieces(byId("taken-by-black"), frame.taken[1]);
  byId("start").disabled = byId("back").disabled = frame.parent === null;
  byId("end").disabled = byId("forward").disabled = frame.next === null;
}

const actions = {
  start: () => show(0),
  back: () => show(frames[current].parent),
  forward: () => show(frames[current].next),
  end() {
    let last = current;
    while (frames[last].next !== null) last = frames[last].next;
    show(last);
  },
  flip() {
    flipped = !flipped;
    show(current);
  },
};
const keys = { ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "start", Home: "start", ArrowDown: "end", End: "end", f: "flip", F: "flip" };

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
});
byId("moves").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link) show(Number(link.id.slice(1)));
});
show(0);
