import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.tomcat.util.threads.TaskQueue;

/** The workloads of workloads.h on Tomcat's executor or the JDK's. Prints one line of figures. */
public class JavaPeers {
  static final int EMPTY_TASKS = 1_000_000;
  static final int BURST_TASKS = 64;
  static final long MILLISECOND = 1_000_000;

  static boolean tomcat;

  static ExecutorService start(int core, int max) {
    if (!tomcat) {
      var pool = new ThreadPoolExecutor(core, max, 60, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
      pool.prestartAllCoreThreads();
      return pool;
    }
    var queue = new TaskQueue();
    var pool =
        new org.apache.tomcat.util.threads.ThreadPoolExecutor(core, max, 60, TimeUnit.SECONDS, queue);
    queue.setParent(pool);
    return pool;
  }

  static void finish(ExecutorService pool) throws InterruptedException {
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.HOURS);
  }

  // Java 17's Thread.sleep works in whole milliseconds, and a park may return early.
  static void sleep(long nanoseconds) {
    long end = System.nanoTime() + nanoseconds;
    for (long left = nanoseconds; left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }

  static double throughput(int producers, int workers) throws InterruptedException {
    var pool = start(workers, workers);
    long start = System.nanoTime();
    var threads = new Thread[producers];
    for (int i = 0; i < producers; i++) {
      threads[i] =
          new Thread(
              () -> {
                for (int task = 0; task < EMPTY_TASKS / producers; task++) pool.execute(() -> {});
              });
      threads[i].start();
    }
    for (var thread : threads) thread.join();
    finish(pool);
    return EMPTY_TASKS * 1e3 / (System.nanoTime() - start);
  }

  static double coldBurst() throws InterruptedException {
    var done = new CountDownLatch(BURST_TASKS);
    long start = System.nanoTime();
    var pool = start(2, BURST_TASKS);
    for (int task = 0; task < BURST_TASKS; task++) {
      pool.execute(
          () -> {
            sleep(10 * MILLISECOND);
            done.countDown();
          });
    }
    done.await();
    double excess = (System.nanoTime() - start) / 1e6 - 10;
    finish(pool);
    return excess;
  }

  static double latency(int samples, long pause) throws InterruptedException {
    var delays = new double[samples];
    var pool = start(2, 2);
    for (int i = 0; i < samples; i++) {
      sleep(pause);
      int sample = i;
      long start = System.nanoTime();
      pool.execute(() -> delays[sample] = (System.nanoTime() - start) / 1e3);
    }
    finish(pool);
    Arrays.sort(delays);
    return delays[samples / 2];
  }

  static long cpuOfOtherThreads() {
    var threads = ManagementFactory.getThreadMXBean();
    return Arrays.stream(threads.getAllThreadIds())
        .filter(id -> id != Thread.currentThread().getId())
        .map(id -> Math.max(0, threads.getThreadCpuTime(id)))
        .sum();
  }

  static double idleCpu() throws InterruptedException {
    var pool = start(2, 2);
    pool.execute(() -> {});
    sleep(10 * MILLISECOND);
    long before = cpuOfOtherThreads();
    sleep(100 * MILLISECOND);
    long used = cpuOfOtherThreads() - before;
    finish(pool);
    return used / 1e6;
  }

  public static void main(String[] arguments) throws InterruptedException {
    tomcat = arguments[0].equals("Tomcat");
    for (int warmUp = 0; warmUp < 2; warmUp++) {
      throughput(1, 2);
      throughput(4, 4);
      coldBurst();
      latency(10_000, 1);
    }
    System.out.printf(
        Locale.ROOT,
        "%f %f %f %f %f%n",
        throughput(1, 2),
        throughput(4, 4),
        coldBurst(),
        latency(200, MILLISECOND),
        idleCpu());
  }
}
