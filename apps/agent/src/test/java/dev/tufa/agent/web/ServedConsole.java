package dev.tufa.agent.web;

import dev.tufa.jdbc.LoopbackLlm;
import dev.tufa.jdbc.server.Access;
import dev.tufa.jdbc.server.Server;
import dev.tufa.jdbc.server.Token;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The page on a small table, with a stand-in LLM. */
final class ServedConsole implements AutoCloseable {
  static final String QUERY =
      "SELECT id, body FROM notes WHERE body MEANS 'asks for a refund' ORDER BY id";

  final LoopbackLlm llm = new LoopbackLlm();
  final Server server;

  ServedConsole(Path scratch, Map<String, String> settings, Optional<Token> token, boolean writable)
      throws IOException {
    Path notes =
        Files.writeString(
            scratch.resolve("notes.csv"),
            "id,channel,body\n1,chat,a refund\n2,mail,thanks\n3,chat,refund me\n");
    server =
        Server.start(
            List.of(notes.toString()),
            settings,
            llm.environment(scratch),
            new Access("127.0.0.1", 0, List.of(), token, Optional.empty(), writable),
            List.of(WebPage::open));
  }

  @Override
  public void close() {
    try (llm) {
      server.close();
    }
  }
}
