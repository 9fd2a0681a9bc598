#pragma once

#include <stdexcept>

namespace solve {

/// Bad usage or bad input. The message names the cause, in words for the user.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What was asked makes no sense for this game or position, such as a winner's measure of a draw.
class Inapplicable : public InputError {
 public:
  using InputError::InputError;
};

/// A table file that is not whole, or not as it was written.
class DamagedTable : public InputError {
 public:
  using InputError::InputError;
};

/// Out of memory, disk or time, with no answer to give.
class ResourceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The time budget ran out, or the user interrupted the run.
class Stopped : public ResourceError {
 public:
  using ResourceError::ResourceError;
};

}  // namespace solve
