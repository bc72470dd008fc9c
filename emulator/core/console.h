// What the guest has printed.
#pragma once

#include <string>
#include <string_view>

#include "emulator/core/progress.h"

namespace twiddle {

// A replay prints the same bytes again, so a checkpoint needs only their number, which is in `Progress`.
class Console {
 public:
  // The run is to end once `awaited` has been printed, unless that is empty.
  void start(std::string_view awaited) {
    text_.clear();
    awaited_ = awaited;
  }

  void put(uint8_t byte, Progress& progress) {
    if (progress.console_bytes == MAX_BYTES) return progress.fault.raise(FaultKind::console_full, MAX_BYTES);
    if (progress.console_bytes == text_.size()) text_.push_back(0);
    text_[progress.console_bytes++] = static_cast<char>(byte);
    if (!awaited_.empty() && text(progress).ends_with(awaited_)) progress.ending = Stop::matched;
  }

  std::string_view text(const Progress& progress) const { return {text_.data(), progress.console_bytes}; }

 private:
  static constexpr uint32_t MAX_BYTES = 16 << 20;

  std::string text_;
  std::string awaited_;
};

}  // namespace twiddle
