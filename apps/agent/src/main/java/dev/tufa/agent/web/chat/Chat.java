package dev.tufa.agent.web.chat;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import dev.tufa.agent.Agent;
import dev.tufa.agent.conversation.Conversation;
import dev.tufa.agent.conversation.Heading;
import dev.tufa.agent.conversation.Status;
import dev.tufa.agent.event.Approval;
import dev.tufa.agent.web.http.Api;
import dev.tufa.agent.web.http.Call;
import dev.tufa.agent.web.http.Feature;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.jdbc.server.Annex;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/**
 * The chat. Its conversations belong to the server, so any page can follow or decide any of them.
 */
public final class Chat implements Feature {
  static final String READ_ONLY =
      "This server is read-only, so nothing can be changed, remembered or deleted. Start it with --writable to allow that.";

  static final int MOST_RUNNING = 128;
  private static final int PAGES_FOR_EACH = 2;
  private static final int LONGEST_TITLE = 200;
  private static final Map<String, String> DONE = Map.of();

  private final Agent agent;
  private final boolean writable;
  private final Runs runs;
  private final Updates updates;

  /** Why no question can be asked, and why nothing can be changed; each is empty if it can. */
  record About(String obstacle, String readOnly) {}

  /** {@code activity} is what this server is doing for it, so never INTERRUPTED. */
  record Listed(String id, String title, String updated, Status activity) {}

  record Named(String conversation) {}

  /** With no conversation named, it starts one. */
  record Question(String conversation, String question, Approval approval) {}

  record Seen(String conversation, long sequence, long version) {}

  record Decision(String conversation, String call, Boolean approved, String reason) {}

  /** Takes over the agent, and closes it. */
  Chat(Agent agent, boolean writable, int mostRunning) {
    this.agent = agent;
    this.writable = writable;
    this.runs = new Runs(mostRunning);
    this.updates = new Updates(runs, mostRunning * PAGES_FOR_EACH);
  }

  public static Chat open(Annex.Host host) {
    return new Chat(
        Agent.open(host.places(), host.settings(), host.environment()),
        host.settings().writable(),
        MOST_RUNNING);
  }

  @Override
  public void addTo(Api api) {
    api.get("/api/chat/about", call -> call.reply(about()));
    api.get(
        "/api/chat/conversations",
        call -> call.reply(agent.conversations().stream().map(this::listed).toList()));
    api.post("/api/chat/ask", this::ask);
    api.post("/api/chat/updates", this::updates);
    api.post("/api/chat/decide", this::decide);
    api.post("/api/chat/stop", this::stop);
    api.post("/api/chat/resume", this::resume);
    api.post("/api/chat/delete", this::delete);
    new MemoryRoutes(agent, writable).addTo(api);
  }

  private About about() {
    String readOnly = writable ? "" : READ_ONLY;
    try {
      var unused = agent.model();
      return new About("", readOnly);
    } catch (TufaException e) {
      return new About(e.getMessage(), readOnly);
    }
  }

  private Listed listed(Heading heading) {
    return new Listed(
        heading.id(),
        Ascii.truncate(heading.title(), LONGEST_TITLE, "…"),
        heading.updated().toString(),
        runs.of(heading.id()).map(run -> run.live().status()).orElse(Status.IDLE));
  }

  private void ask(Call call) throws IOException {
    Question asked = call.body(Question.class);
    if (asked.approval() == Approval.NEVER && !writable) {
      throw new TufaException(ErrorCode.READ_ONLY, READ_ONLY);
    }
    Conversation conversation =
        asked.conversation().isEmpty() ? agent.start() : find(asked.conversation());
    Optional<TufaException> refusal =
        runs.start(
                conversation,
                listener -> conversation.ask(asked.question(), asked.approval(), listener))
            .awaitRefusal();
    if (refusal.isPresent()) {
      throw refusal.get();
    }
    call.reply(new Named(conversation.id()));
  }

  private void updates(Call call) throws IOException {
    Seen seen = call.body(Seen.class);
    checkArgument(seen.sequence() >= 0, "a sequence number cannot be negative");
    call.reply(updates.after(find(seen.conversation()), seen.sequence(), seen.version()));
  }

  private void decide(Call call) throws IOException {
    Decision decision = call.body(Decision.class);
    if (!find(decision.conversation())
        .decide(decision.call(), decision.approved(), decision.reason())) {
      throw new TufaException(
          ErrorCode.INVALID_QUERY,
          "This call is not waiting for a decision here, so yours was not used. The conversation shows what became of it.");
    }
    call.reply(DONE);
  }

  private void stop(Call call) throws IOException {
    if (!find(call.body(Named.class).conversation()).stop()) {
      throw new TufaException(
          ErrorCode.UNSUPPORTED,
          "Another process, such as tufa ask, is answering this question. Stop it there.");
    }
    call.reply(DONE);
  }

  private void resume(Call call) throws IOException {
    Conversation conversation = find(call.body(Named.class).conversation());
    runs.start(conversation, conversation::resume);
    call.reply(DONE);
  }

  private void delete(Call call) throws IOException {
    Conversation conversation = find(call.body(Named.class).conversation());
    if (!writable) {
      throw new TufaException(ErrorCode.READ_ONLY, READ_ONLY);
    }
    conversation.delete();
    call.reply(DONE);
  }

  private Conversation find(String id) {
    return agent
        .find(id)
        .orElseThrow(
            () ->
                new TufaException(
                    ErrorCode.INVALID_QUERY,
                    "This server has no such conversation. It may be about other sources, or in another store. Start a new one."));
  }

  @Override
  public void close() {
    agent.close();
  }
}
