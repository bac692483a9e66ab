#ifndef MY_ADAPTER_H_
#define MY_ADAPTER_H_

#include <functional>
#include <utility>

#include "models/oracles/scenario.h"
#include "my_pool.h"

struct MyAdapter {
  explicit MyAdapter(const poolproof::oracles::Scenario&) {}

  bool Execute(std::function<void()> task) {
    pool.Post(std::move(task));
    return true;
  }

  MyPool pool;
};

#endif  // MY_ADAPTER_H_
