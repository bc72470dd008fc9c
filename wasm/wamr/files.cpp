#include "wasm/wamr/files.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "wasm/prebuilt/host_tables.inc"
#include "wasm/wamr/text.h"

namespace twiddle {

// In chunks, because a pipe or a device has no size to ask for, and may have no end.
Bytes read_file(const std::string& path) {
  constexpr size_t CHUNK_BYTES = 65536;
  const auto failure = [&](const std::string& reason) {
    return Failure{.kind = "file", .message = "Cannot read " + path + ": " + reason + ".", .file = path};
  };
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) throw failure(lower_case(std::strerror(errno)));
  Bytes bytes;
  while (std::feof(file.get()) == 0) {
    const size_t start = bytes.size();
    bytes.resize(start + CHUNK_BYTES);
    bytes.resize(start + std::fread(&bytes[start], 1, CHUNK_BYTES, file.get()));
    if (std::ferror(file.get()) != 0) throw failure(lower_case(std::strerror(errno)));
    if (bytes.size() > MAX_FILE_BYTES) throw failure(std::string("it ") + TOO_LARGE);
  }
  return bytes;
}

}  // namespace twiddle
