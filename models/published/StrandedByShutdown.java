// Forces defect 8 on the real ThreadPoolExecutor: java models/published/StrandedByShutdown.java

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

public class StrandedByShutdown {
  public static void main(String[] args) throws InterruptedException {
    // The factory runs after the worker is counted and before it joins the set.
    Semaphore counted = new Semaphore(0);
    Semaphore resume = new Semaphore(0);
    ThreadFactory pausing = worker -> {
      counted.release();
      resume.acquireUninterruptibly();
      resume.release();
      return new Thread(worker);
    };
    ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 60, TimeUnit.SECONDS,
        new LinkedBlockingQueue<>(1), pausing, (task, from) -> System.out.println("one refused"));

    Thread first = new Thread(() -> pool.execute(() -> System.out.println("the first task ran")));
    first.start();
    counted.acquire();
    pool.execute(() -> System.out.println("the second task ran"));
    pool.shutdown();
    resume.release();
    first.join();

    boolean terminated = pool.awaitTermination(1, TimeUnit.SECONDS);
    System.out.printf("JDK %s: terminated %b, workers %d, queued %d%n", Runtime.version(),
        terminated, pool.getPoolSize(), pool.getQueue().size());
  }
}
