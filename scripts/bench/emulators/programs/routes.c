// Dijkstra's algorithm with a binary heap, on a grid of random costs. The emulator has not been tuned to this program.

#include <stdint.h>

enum { SIDE = 32, CELLS = SIDE * SIDE, FAR = 0xffff };

struct Entry {
  uint16_t distance;
  uint16_t cell;
};

static uint8_t costs[CELLS];
static uint16_t distances[CELLS];
static struct Entry heap[CELLS];
static unsigned heap_size;

static void push(struct Entry entry) {
  unsigned place = heap_size++;
  for (; place > 0 && heap[(place - 1) / 2].distance > entry.distance; place = (place - 1) / 2) {
    heap[place] = heap[(place - 1) / 2];
  }
  heap[place] = entry;
}

static struct Entry pop(void) {
  const struct Entry nearest = heap[0];
  const struct Entry last = heap[--heap_size];
  unsigned place = 0;
  for (unsigned child = 1; child < heap_size; place = child, child = 2 * child + 1) {
    if (child + 1 < heap_size && heap[child + 1].distance < heap[child].distance) child++;
    if (last.distance <= heap[child].distance) break;
    heap[place] = heap[child];
  }
  heap[place] = last;
  return nearest;
}

static void reach(unsigned cell, uint16_t from_distance) {
  const uint16_t distance = from_distance + costs[cell];
  if (distance >= distances[cell]) return;
  distances[cell] = distance;
  push((struct Entry){distance, cell});
}

static void search(unsigned start) {
  for (unsigned cell = 0; cell < CELLS; cell++) distances[cell] = FAR;
  for (reach(start, 0); heap_size > 0;) {
    const struct Entry here = pop();
    if (here.cell % SIDE > 0) reach(here.cell - 1, here.distance);
    if (here.cell % SIDE < SIDE - 1) reach(here.cell + 1, here.distance);
    if (here.cell >= SIDE) reach(here.cell - SIDE, here.distance);
    if (here.cell < CELLS - SIDE) reach(here.cell + SIDE, here.distance);
  }
}

uint32_t route_rounds(uint32_t rounds) {
  uint32_t seed = 1;
  uint32_t sum = 0;
  while (rounds--) {
    for (unsigned cell = 0; cell < CELLS; cell++) costs[cell] = 1 + ((seed = seed * 69069U + 5) >> 26);
    search(seed >> 22);
    sum = sum * 33 + distances[0] + distances[CELLS - 1];
  }
  return sum;
}
