// A user's own pool. It has one worker, and a source file of its own.

#ifndef MY_POOL_H_
#define MY_POOL_H_

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

class MyPool {
 public:
  MyPool();
  ~MyPool();

  void Post(std::function<void()> task);

 private:
  void Work();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::function<void()>> tasks_;
  bool stopping_ = false;
  std::thread worker_;
};

#endif  // MY_POOL_H_
