#pragma once

#include <memory>
#include <mutex>

namespace solve {

/// An item that the first thread to ask for it works out.
template <class Item>
class Lazy {
 public:
  template <class Make>
  const Item& get(Make make) const {
    std::call_once(made_, [&] { item_ = std::make_unique<Item>(make()); });
    return *item_;
  }

 private:
  mutable std::once_flag made_;
  mutable std::unique_ptr<Item> item_;
};

}  // namespace solve
