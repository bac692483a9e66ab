"""Changes to the reference headers that no proof covers, each with a scenario that exposes it.

Each is written as `MUTANT ? changed : original`, so one compiled model holds them all.
"""

def _mutant(name, scenario, header, text, becomes):
    return struct(name = name, scenario = scenario, header = header, text = text, becomes = becomes)

# `becomes` has {} for the original text.
MUTANTS = [
    _mutant(
        "wake-only-when-empty",
        "two-takers",
        "blocking_queue.h",
        "size() <= queue_.not_empty_.sleepers()",
        "MUTANT ? size() == 1 : {}",
    ),
    _mutant(
        "take-wakes-nobody",
        "two-putters",
        "blocking_queue.h",
        "guard.WakePutter();",
        "if (!MUTANT) {}",
    ),
    _mutant(
        "put-after-close",
        "two-putters",
        "blocking_queue.h",
        "if (closed_) return QueueStatus::kClosed;",
        "if (!MUTANT) {}",
    ),
    _mutant(
        "check-then-add",
        "reservations",
        "worker_slots.h",
        "if (granted <= 0) return 0;",
        "{} if (MUTANT) return word_.fetch_add(granted), granted;",
    ),
    _mutant(
        "blind-retry",
        "race-and-expiry",
        "eager_executor.h",
        "answer = Retry(crew, task, when_full);",
        """if (MUTANT) {
             Crew::Guard guard = crew.Lock();
             if (guard.closed()) return Outcome::kShutDown;
             if (!crew.HasRoom(guard)) return Outcome::kFull;
             guard.Push(std::move(task));
             return Outcome::kAccepted;
           } {}""",
    ),
    _mutant(
        "no-retry",
        "race-and-expiry",
        "eager_executor.h",
        "case Growth::kLostRace:",
        "{} if (MUTANT) return Outcome::kFull;",
    ),
    _mutant(
        "shared-idle-worker",
        "core-max-queue",
        "crew.h",
        "Unserved(guard) < 0",
        "MUTANT ? busy_ < workers_ : {}",
    ),
    _mutant(
        "queue-behind-a-start",
        "add-workers",
        "crew.h",
        "!HasFreeWorker(guard) && IsStartPending()",
        "!MUTANT && {}",
    ),
    _mutant(
        "slots-stay-open",
        "shutdown",
        "crew.h",
        "slots_.Close();",
        "if (!MUTANT) {}",
    ),
    _mutant(
        "silent-roll-back",
        "failed-starts",
        "crew.h",
        "slots_.Release(slots);",
        "{} if (MUTANT) return;",
    ),
    _mutant(
        "expire-below-core",
        "core-max-queue",
        "crew.h",
        "workers_ <= limits_.keep",
        "MUTANT ? workers_ < limits_.keep : {}",
    ),
    _mutant(
        "come-back-wakes-nobody",
        "shutdown",
        "crew.h",
        "guard.WakePutter();",
        "if (!MUTANT) {}",
    ),
    _mutant(
        "abandon-the-queue",
        "core-max-queue",
        "crew.h",
        "std::optional<Deadline> expiry;",
        "{} if (MUTANT && guard.closed()) return false;",
    ),
    _mutant(
        "end-during-a-start",
        "shutdown",
        "crew.h",
        "slots_.taken() == 0",
        "(MUTANT ? workers_ == 0 : {})",
    ),
    _mutant(
        "task-never-runs",
        "race-and-expiry",
        "worker.h",
        "task();",
        "if (!MUTANT) {}",
    ),

    # These two look harmless. They fail all the same, because they are not what was proved.
    _mutant(
        "wake-everyone",
        "two-takers",
        "blocking_queue.h",
        "if (sleepers_ != 0) variable_.notify_one();",
        "if (MUTANT) return WakeAll(); {}",
    ),
    _mutant(
        "look-before-offering",
        "race-and-expiry",
        "eager_executor.h",
        "Answer answer = Offer(",
        "if (MUTANT && crew.Lock().closed()) return Outcome::kShutDown; {}",
    ),
]

def _mutated_headers_impl(ctx):
    outputs = []
    for header in ctx.files.headers:
        substitutions = {
            mutant.text: mutant.becomes.replace("MUTANT", "IsMutant({})".format(number + 1))
                .replace("{}", mutant.text)
            for number, mutant in enumerate(MUTANTS)
            if mutant.header == header.basename
        }
        outputs.append(ctx.actions.declare_file("mutated/" + header.basename))
        ctx.actions.expand_template(template = header, output = outputs[-1], substitutions = substitutions)
    return [DefaultInfo(files = depset(outputs))]

mutated_headers = rule(_mutated_headers_impl, attrs = {"headers": attr.label()})
