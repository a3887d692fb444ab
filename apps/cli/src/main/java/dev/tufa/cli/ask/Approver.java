package dev.tufa.cli.ask;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tufa.agent.conversation.Conversation;
import dev.tufa.agent.event.Event;
import dev.tufa.cli.terminal.Text;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.Objects;

/** Gets a decision on each call that is held. */
public interface Approver {
  void consider(Event.Held held);

  /** Asks a person, on another thread, so that Ctrl-C and the time-out still end the wait. */
  static Approver asking(Conversation conversation, InputStream keyboard, PrintWriter screen) {
    var lines = new BufferedReader(new InputStreamReader(keyboard, UTF_8));
    return held -> {
      screen.print(shown(held) + "Run it? Type y, n, or what to do instead: ");
      screen.flush();
      Runnable decide =
          () -> {
            String reply = reply(lines);
            conversation.decide(
                held.call(),
                reply.matches("(?i)y(es)?"),
                reply.matches("(?i)y(es)?|no?") ? "" : reply);
          };
      var thread = new Thread(decide, "tufa-approval");
      thread.setDaemon(true);
      thread.start();
    };
  }

  /** Denies, as there is nobody to ask. */
  static Approver absent(Conversation conversation, PrintWriter error) {
    return held -> {
      error.println(
          shown(held)
              + "Denied, as there is no terminal to ask on. To allow changes unasked, give --approve never.");
      conversation.decide(held.call(), false, "Nobody is there to approve it. Do not try again.");
    };
  }

  private static String shown(Event.Held held) {
    return (held.change() ? "The agent wants to make this change:\n" : "The agent wants to run:\n")
        + Text.spelledOut(held.shown()).indent(4);
  }

  private static String reply(BufferedReader lines) {
    try {
      return Objects.requireNonNullElse(lines.readLine(), "").strip();
    } catch (IOException terminalGone) {
      return "";
    }
  }
}
