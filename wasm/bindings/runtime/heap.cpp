// The C allocator: boundary tags (Knuth, 1973), with a free list for each power of two. Emscripten's dlmalloc
// would take 4% of the download, and its emmalloc's address sums can wrap in a heap above 2 GB.

#include <emscripten/heap.h>

#include <bit>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "boundary.hpp"

extern "C" char __heap_base;

namespace raystroke::boundary {
namespace {

/// Heads each block, and keeps its items aligned for SIMD. No two free blocks are neighbours.
struct alignas(16) Block {
  /// In headers' lengths, this one included.
  std::uint32_t size, sizeBefore;
  Block* nextFree;
  /// What points to this block in its free list; null while it is in use.
  Block** listedAt;
};

Block* freeLists[32];
/// A block of no size that ends the heap.
Block* top = nullptr;
std::uint32_t sizeInUse = 0;

void setSize(Block* block, std::uint32_t size) { block[size].sizeBefore = block->size = size; }

void list(Block* block) {
  Block** const head = &freeLists[std::bit_width(block->size)];
  block->nextFree = std::exchange(*head, block);
  block->listedAt = head;
  if (block->nextFree != nullptr) block->nextFree->listedAt = &block->nextFree;
}

void unlist(Block* block) {
  *block->listedAt = block->nextFree;
  if (block->nextFree != nullptr) block->nextFree->listedAt = block->listedAt;
  block->listedAt = nullptr;
}

/// Makes sure that the memory holds `size` headers from `block` on, and one more.
bool reach(const Block* block, std::uint32_t size) {
  const std::uint64_t end = addressOf(block) + (std::uint64_t(size) + 1) * sizeof(Block);
  return end <= emscripten_get_heap_size() || (end <= SIZE_MAX && emscripten_resize_heap(end));
}

/// Grows or shrinks a block that is in use, where it lies. After a failure nothing has changed.
bool resize(Block* block, std::uint32_t size) {
  Block* const next = block + block->size;
  const std::uint32_t room = block->size + (next->listedAt != nullptr ? next->size : 0);
  if (room < size && (block + room != top || !reach(block, size))) return false;
  if (next->listedAt != nullptr) unlist(next);
  if (room < size) *(top = block + size) = {};
  setSize(block, size);
  if (room > size) {
    setSize(block + size, room - size);
    list(block + size);
  }
  return true;
}

/// A free block that is large enough, or else the last place in the heap.
Block* findPlace(std::uint32_t size) {
  for (int bits = std::bit_width(size); bits < 32; ++bits) {
    // Only the first list can hold blocks that are too small, and a long search of it is not worth the time.
    int tries = 32;
    for (Block* block = freeLists[bits]; block != nullptr && tries-- > 0; block = block->nextFree) {
      if (block->size >= size) return block;
    }
  }
  // Fresh memory is zero, which makes an empty heap.
  if (top == nullptr) top = at<Block>((addressOf(&__heap_base) + 15) & ~15U);
  Block* const last = top - top->sizeBefore;
  return last->listedAt != nullptr ? last : top;
}

Block* allocate(std::uint32_t size) {
  Block* const block = findPlace(size);
  if (block->size < size && !reach(block, size)) return nullptr;
  if (block->listedAt != nullptr) unlist(block);
  resize(block, size);
  return block;
}

void release(Block* block) {
  std::uint32_t size = block->size;
  if (Block* const next = block + size; next->listedAt != nullptr) {
    unlist(next);
    size += next->size;
  }
  if (Block* const previous = block - block->sizeBefore; previous->listedAt != nullptr) {
    unlist(previous);
    size += previous->size;
    block = previous;
  }
  setSize(block, size);
  list(block);
}

std::uint32_t liveBytes() { return sizeInUse * sizeof(Block); }

}  // namespace

extern "C" {

[[clang::no_builtin, gnu::noinline]] void* realloc(void* items, std::size_t bytes) {
  const std::uint32_t size = 1 + bytes / sizeof(Block) + (bytes % sizeof(Block) != 0 ? 1 : 0);
  Block* block = items == nullptr ? nullptr : static_cast<Block*>(items) - 1;
  const std::uint32_t sizeWas = block == nullptr ? 0 : block->size;
  if (block == nullptr || !resize(block, size)) {
    Block* const moved = allocate(size);
    if (moved == nullptr) return nullptr;
    if (block != nullptr) {
      std::memcpy(moved + 1, items, (sizeWas - 1) * sizeof(Block));
      release(block);
    }
    block = moved;
  }
  sizeInUse += size - sizeWas;
  return block + 1;
}

[[clang::no_builtin]] void free(void* items) {
  if (items == nullptr) return;
  Block* const block = static_cast<Block*>(items) - 1;
  sizeInUse -= block->size;
  release(block);
}

[[clang::no_builtin]] void* malloc(std::size_t bytes) { return realloc(nullptr, bytes); }

[[clang::no_builtin]] void* aligned_alloc(std::size_t alignment, std::size_t bytes) {
  return alignment <= sizeof(Block) ? malloc(bytes) : nullptr;
}

[[clang::no_builtin]] int posix_memalign(void** items, std::size_t alignment, std::size_t bytes) {
  *items = aligned_alloc(alignment, bytes);
  return *items == nullptr ? ENOMEM : 0;
}
}

EMSCRIPTEN_BINDINGS(heap) { emscripten::function("liveBytes", &liveBytes); }

}  // namespace raystroke::boundary
