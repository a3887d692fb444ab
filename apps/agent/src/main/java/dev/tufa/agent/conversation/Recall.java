package dev.tufa.agent.conversation;

import dev.tufa.agent.event.Event;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.store.Memories;
import dev.tufa.planner.Run;
import dev.tufa.planner.Session;
import dev.tufa.planner.engine.Rows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the memories that are nearest in meaning to a question. It asks no LLM. */
record Recall(Memories memories, Session session) {
  private static final int MOST = 8;
  private static final String NEAREST =
      "SELECT id FROM tufa.memories ORDER BY SIMILARITY(text, ?) DESC, id DESC LIMIT " + MOST;

  Event.Recalled about(String question, Progress progress, Cancellation cancellation) {
    List<Memories.Memory> all = memories.all();
    // A few are all shown, which spares loading the embedder.
    List<Memories.Memory> found =
        all.size() <= MOST
            ? all
            : nearest(question, progress, cancellation).stream()
                .flatMap(id -> all.stream().filter(memory -> memory.id() == id))
                .toList();
    return new Event.Recalled(found.stream().map(Recall::quoted).toList());
  }

  @SuppressWarnings("try") // The registration only has to last as long as the query.
  private List<Long> nearest(String question, Progress progress, Cancellation cancellation) {
    List<Long> ids = new ArrayList<>();
    Run run = session.newRun(progress, Budget.ofTokens(0));
    try (var unused = cancellation.onCancel(run::cancel);
        Rows rows = run.execute(NEAREST, List.<@Nullable Object>of(question), 0).orElseThrow()) {
      while (rows.next()) {
        ids.add(Long.valueOf(String.valueOf(rows.get(0))));
      }
    }
    return ids;
  }

  private static Event.Recalled.Memory quoted(Memories.Memory memory) {
    return new Event.Recalled.Memory(
        String.valueOf(memory.id()), memory.kind().word(), memory.text(), memory.sql().orElse(""));
  }
}
