package dev.tufa.agent.web.chat;

import dev.tufa.agent.Agent;
import dev.tufa.agent.web.http.Api;
import dev.tufa.agent.web.http.Call;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.store.Memories;
import java.io.IOException;

/** Lists and deletes what the agent remembers. */
record MemoryRoutes(Agent agent, boolean writable) {
  record Listed(long id, String kind, String text, String sql, String time) {
    static Listed of(Memories.Memory memory) {
      return new Listed(
          memory.id(),
          memory.kind().word(),
          memory.text(),
          memory.sql().orElse(""),
          memory.time().toString());
    }
  }

  record Unwanted(Long id) {}

  void addTo(Api api) {
    api.get("/api/chat/memories", this::list);
    api.post("/api/chat/forget", this::forget);
  }

  private void list(Call call) throws IOException {
    call.reply(agent.memories().all().stream().map(Listed::of).toList());
  }

  private void forget(Call call) throws IOException {
    long id = call.body(Unwanted.class).id();
    if (!writable) {
      throw new TufaException(ErrorCode.READ_ONLY, Chat.READ_ONLY);
    }
    // One that another tab has deleted is gone as well.
    var unused = agent.memories().forget(id);
    list(call);
  }
}
