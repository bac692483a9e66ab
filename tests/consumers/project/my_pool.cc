#include "my_pool.h"

#include <utility>

MyPool::MyPool() : worker_([this] { Work(); }) {}

MyPool::~MyPool() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  worker_.join();
}

void MyPool::Post(std::function<void()> task) {
#ifndef FORGET_THE_LOCK
  const std::lock_guard lock(mutex_);
#endif
  tasks_.push_back(std::move(task));
  changed_.notify_one();
}

void MyPool::Work() {
  for (;;) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return stopping_ || !tasks_.empty(); });
    if (tasks_.empty()) return;
    const auto batch = std::exchange(tasks_, {});
    lock.unlock();
    for (const auto& task : batch) task();
  }
}
