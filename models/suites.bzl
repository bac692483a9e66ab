"""The scenarios to check, and their sizes. docs/models.md explains the lines."""

_ALL = ["eager", "jdk", "growable"]
_EXECUTORS = ["eager", "jdk"]
_SIZES = "core=0-2 max=1-3 capacity=0-2"
_SMALL = "core=0-2 max=1-2 capacity=0-1"
_NOT_BLOCK = "policy=discard,throw,block_for,caller_runs,discard_oldest"

def _on(pools, *lines):
    """Each line for each pool. A setting in [brackets] is one that the growable pool lacks."""
    scenarios = []
    for line in lines:
        name, _, settings = line.format(sizes = _SIZES, small = _SMALL, not_block = _NOT_BLOCK).partition(" ")
        for pool in pools:
            kept = [each.strip("[]") for each in settings.split(" ") if pool != "growable" or each[0] != "["]
            scenarios.append(" ".join([name, "pool=" + pool] + kept))
    return scenarios

# The small ones come first, because the coverage test stops once every line has run.
DEFAULT = [
    "BadArgumentsAreRefused",
    "EveryOutcomeHasItsOwnText",
    "HugeCountsMeanNoLimit",
    "WorkerOutlivesAnyException",
    "DiscardOldestHandsBackOldest",
    "OwnPolicyMayUseThePool",
    "FailedStartFallsBackOnQueue reach=RetryWithoutGrowing",
    "FutureIsAlwaysSettled reach=broken,kept",
    "ShutdownNowInterruptsAndHandsBack",
    "TaskIsDestroyedUnlocked",
    "AwaitingOwnPoolIsReported",
    "WorkerMayBlockWithTimeout",
    "WorkerStaysForKeepAlive reach=expired",
    "TimedAwaitTellsTheTruth reach=in-time",
    "ObserverSeesLifecycleInOrder",
    "HookHearsTaskError",
    "PoolWithNoThreadIsNotBuilt",
    "SlowStartDelaysOnlyThoseWhoNeedIt",
    "RetiredThreadMayAwaitPool",
    "QueueKeepsOrderAsItGrows",
    "QueueDestroysWhatItMoves",
    "QueueWaitsTimeOut",
    "ReceiverMayDestroyQueue",
    "QueueIsLinearizable capacity=1-2 calls=any/any reach=call-blocked",
    "QueueIsLinearizable capacity=1-2 calls=put+put/put+put/take,drain,close reach=call-blocked",
    "QueueIsLinearizable capacity=1-2 calls=put+put,close/take,take_for/take+take reach=call-blocked",
    "QueueIsLinearizable capacity=1 calls=put+put,put_for/put+put/take+take reach=call-blocked",
    "AdmitsUntilShutdown pool=eager core=0-2 max=2 capacity=0-2 submitters=2 expiry=1 reach=Retry,accepted,shut-down",
] + _on(
    _ALL,
    "CallerLearnsTaskFate max=1 capacity=0-2 {not_block} reach=threw",
    "FillsInOrder {sizes}",
    "FailedStartsFreeTheirSlots core=0-2 max=1-3 failing_starts=1 reach=start-failed",
    "TerminationWakesEveryWaiter core=0-2 max=2 submitters=2 tasks_each=0-1 reach=timed-out",
    "BlockingEveryWorkerIsReported core=2 max=2 capacity=0 policy=block tasks_each=2",
) + _on(
    _EXECUTORS,
    "GrowsToCore core=0-2 max=1-3 tasks_each=0-3",
    "ShrinksToCore core=0-2 max=1-3 capacity=0 expiry=1 core_timeout=0-1",
    "NoNeedlessGrowth {sizes} submitters=1-2 tasks_each=2 expiry=0-1",
    "HeldTasks {sizes} submitters=2 warm_up=1 prestart=0-1 expiry=1 core_timeout=0-1 reach=Retry,full",
    "NoLostTask {small} submitters=2 expiry=1 core_timeout=1 failing_starts=1-2 policy=any reach=Retry,no-thread",
) + _on(
    _ALL,
    "HeldTasks {sizes} submitters=1-3 [expiry=1] reach=full",
    "HeldTasks {sizes} submitters=2 tasks_each=3 reach=full",
    "HeldTasks {small} submitters=3 policy=throw,block_for reach=threw,timed-out",
    "HeldTasks {small} submitters=2 growers=0-1 failing_starts=1 reach=start-failed",
    "NoLostTask {sizes} submitters=2 [expiry=1] [core_timeout=0-1] policy=any reach=full,threw,timed-out,ran-in-caller",
    "NoLostTask core=0-1 max=1 capacity=1 submitters=3 [expiry=1] policy=any reach=evicted",
    "NoLostTask {small} submitters=2 [expiry=1] tasks_throw=1 policy=any reach=task-threw",
    "NoLostTask {small} submitters=1 [expiry=1] tasks_submit=1 {not_block}",
    "NoLostWakeup {sizes} submitters=3 [expiry=1] reach=submitter-blocked",
    "NoLostWakeup {small} submitters=2 growers=0-1 failing_starts=1 reach=submitter-blocked,start-failed",
    "ShutdownWakesSubmitters {small} submitters=3 reach=submitter-blocked,shut-down",
    "CleanShutdown {sizes} submitters=2 [expiry=1] stop=any reach=shut-down,handed-back",
    "CleanShutdown core=0-1 max=1 capacity=0-1 submitters=2 [expiry=1] stop=any policy=any",
    "CleanShutdown {small} submitters=1 growers=1 [expiry=1] stop=any failing_starts=0-1 reach=start-failed",
    "CleanShutdown {small} submitters=1 stop=any tasks_submit=0-1 tasks_throw=0-1 tasks_shut_down=0-1 reach=task-threw",
) + _on(
    ["growable"],
    "HeldTasks core=1-2 max=1-3 capacity=0-1 submitters=1 growers=2 grow_by=1-2",
) + _on(
    _EXECUTORS,
    "NoLostTask {sizes} submitters=3 expiry=1 reach=Retry,full",
) + [
    "QueueIsLinearizable capacity=1 calls=put,try_put,put_for/take,try_take,take_for/any",
]

DEEP = [
    "QueueIsLinearizable capacity=1-2 calls=any/any/any",
    "QueueIsLinearizable capacity=1-2 calls=any+any/any+any",
] + _on(
    _ALL,
    "AdmitsUntilShutdown {sizes} submitters=3 [expiry=1]",
    "HeldTasks {sizes} submitters=3 tasks_each=2 reach=full",
    "NoLostTask {sizes} submitters=3 [expiry=1] policy=any",
    "NoLostTask {sizes} submitters=3 [expiry=1] failing_starts=1 reach=start-failed",
    "NoLostTask {sizes} submitters=2 [expiry=1] tasks_submit=1",
    "NoLostWakeup {sizes} submitters=2 tasks_each=2 [expiry=1] reach=submitter-blocked",
    "ShutdownWakesSubmitters {sizes} submitters=3 [expiry=1] reach=submitter-blocked",
    "CleanShutdown {sizes} submitters=3 [expiry=1] stop=any reach=handed-back",
    "CleanShutdown {sizes} submitters=2 [expiry=1] stop=any failing_starts=1 tasks_throw=1 reach=start-failed",
    "CleanShutdown {sizes} submitters=1 growers=1 [expiry=1] stop=any",
)
