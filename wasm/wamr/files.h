// Users' files on disk.
#pragma once

#include "wasm/wamr/report.h"

namespace twiddle {

using Bytes = std::vector<uint8_t>;

Bytes read_file(const std::string& path);

// `cause` continues a sentence that starts with the file's name.
[[noreturn]] inline void refuse_file(const std::string& path, const std::string& cause, const char* kind = "file") {
  throw Failure{.kind = kind, .message = path + " " + cause + ".", .file = path};
}

}  // namespace twiddle
