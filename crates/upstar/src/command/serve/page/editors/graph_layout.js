// Places for the vertices of a graph that is being edited, in pixels from the top left.

/** @import { Graph, Point } from "./types.js" */

/** The length of an edge, which leaves room to press it between its ends. */
const STEP = 88;
/** The room around the vertices, which is enough to add another there. */
export const MARGIN = 64;
/** A larger graph is left in layers, since each round of relaxing looks at every pair. */
const MOST_RELAXED = 150;
const ROUNDS = 150;

/**
 * Gives every vertex a place. A graph with a ground grows up from it.
 * @param {Graph} graph
 * @param {boolean} isGrounded
 */
export function layOut(graph, isGrounded) {
  const neighbours = graph.vertices.map(() => []);
  for (const { from, to } of graph.edges) {
    neighbours[from].push(to);
    neighbours[to].push(from);
  }
  const places = inLayers(neighbours);
  if (isGrounded) {
    places.forEach((place) => Object.assign(place, { x: place.y, y: -place.x }));
  } else if (places.length <= MOST_RELAXED) {
    relax(places, neighbours);
    turnLevel(places);
    spreadOut(places);
  }
  const left = Math.min(...places.map(({ x }) => x));
  const top = Math.min(...places.map(({ y }) => y));
  graph.vertices.forEach((vertex, number) => {
    vertex.x = Math.round(MARGIN + STEP * (places[number].x - left));
    vertex.y = Math.round(MARGIN + STEP * (places[number].y - top));
  });
}

/**
 * How many edges each vertex is from `start`, for those that can be reached, nearest first.
 * @param {number[][]} neighbours
 * @param {number} start
 * @returns {Map<number, number>}
 */
function distancesFrom(neighbours, start) {
  const distances = new Map([[start, 0]]);
  for (const [vertex, distance] of distances) {
    for (const next of neighbours[vertex]) {
      if (!distances.has(next)) distances.set(next, distance + 1);
    }
  }
  return distances;
}

/**
 * Each connected part has a band of its own, in which x is the distance from its first vertex.
 * @param {number[][]} neighbours
 * @returns {Point[]}
 */
function inLayers(neighbours) {
  const places = [];
  let bandStart = 0;
  for (const start of neighbours.keys()) {
    if (places[start]) continue;
    const layers = [];
    for (const [vertex, distance] of distancesFrom(neighbours, start)) {
      (layers[distance] ??= []).push(vertex);
    }
    const width = Math.max(...layers.map((layer) => layer.length));
    layers.forEach((layer, x) => {
      const first = bandStart + (width - layer.length) / 2;
      layer.forEach((vertex, rank) => (places[vertex] = { x, y: first + rank }));
    });
    bandStart += width;
  }
  return places;
}

/**
 * Stress majorization: each vertex in turn moves to the mean of the places where the others want
 * it, with the near ones counting most. Vertices that no path joins only keep apart.
 * @param {Point[]} places
 * @param {number[][]} neighbours
 */
function relax(places, neighbours) {
  const distances = places.map((_, vertex) => distancesFrom(neighbours, vertex));
  for (let round = 0; round < ROUNDS; round++) {
    places.forEach((here, vertex) => {
      const sum = { x: 0, y: 0, weight: 0 };
      places.forEach((there, other) => {
        const apart = distance(here, there);
        const isJoined = distances[vertex].has(other);
        if (apart === 0 || (!isJoined && apart >= 1)) return;
        const wanted = isJoined ? distances[vertex].get(other) : 1;
        const weight = 1 / wanted ** 2;
        sum.x += weight * (there.x + (wanted * (here.x - there.x)) / apart);
        sum.y += weight * (there.y + (wanted * (here.y - there.y)) / apart);
        sum.weight += weight;
      });
      if (sum.weight > 0) Object.assign(here, { x: sum.x / sum.weight, y: sum.y / sum.weight });
    });
  }
}

/**
 * Turns the places so that the line from the first vertex to the second is level.
 * @param {Point[]} places
 */
function turnLevel(places) {
  if (places.length < 2) return;
  const angle = Math.atan2(places[1].y - places[0].y, places[1].x - places[0].x);
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  for (const place of places) {
    Object.assign(place, { x: place.x * cos + place.y * sin, y: place.y * cos - place.x * sin });
  }
}

/**
 * Enlarges a crowded graph until no two vertices are nearer than a step, but at most twofold.
 * @param {Point[]} places
 */
function spreadOut(places) {
  const gaps = places.flatMap((a, count) => places.slice(0, count).map((b) => distance(a, b)));
  const scale = 1 / Math.max(Math.min(1, ...gaps), 0.5);
  for (const place of places) Object.assign(place, { x: scale * place.x, y: scale * place.y });
}

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {number}
 */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * Moves the whole graph if a vertex has come too near the top or the left.
 * @param {Graph} graph
 */
export function makeRoom({ vertices }) {
  for (const axis of ["x", "y"]) {
    const least = Math.min(...vertices.map((vertex) => vertex[axis]));
    if (least >= MARGIN) continue;
    for (const vertex of vertices) vertex[axis] += MARGIN - least;
  }
}

/**
 * A place for a new vertex, as few steps as may be from `near`, and above it or to its right if
 * there is room.
 * @param {Graph} graph
 * @param {Point | undefined} near
 * @param {boolean} isGrounded
 * @returns {Point}
 */
export function freePlace({ vertices }, near, isGrounded) {
  if (!near) return { x: MARGIN, y: MARGIN };
  for (let reach = STEP; ; reach += STEP) {
    for (const eighths of [0, 1, -1, 2, -2, 3, -3, 4]) {
      const angle = (Math.PI / 4) * (isGrounded ? eighths - 2 : eighths);
      const place = {
        x: Math.round(near.x + reach * Math.cos(angle)),
        y: Math.round(near.y + reach * Math.sin(angle)),
      };
      if (vertices.every((vertex) => distance(vertex, place) > 0.7 * STEP)) return place;
    }
  }
}

/**
 * Leaves the vertices where they were in `old`, if the graph is that one with other labels or with
 * fewer edges, as it is after many a move.
 * @param {Graph} graph
 * @param {Graph} old
 */
export function keepPlaces(graph, old) {
  const ends = ({ from, to }) => `${Math.min(from, to)} ${Math.max(from, to)}`;
  const oldEdges = new Set(old.edges.map(ends));
  if (graph.vertices.length !== old.vertices.length) return;
  if (!graph.edges.every((edge) => oldEdges.has(ends(edge)))) return;
  graph.vertices.forEach((vertex, number) => {
    vertex.x = old.vertices[number].x;
    vertex.y = old.vertices[number].y;
  });
}
