package dev.tufa.models.hosted;

import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Question;
import java.net.http.HttpHeaders;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;

/**
 * Goes through a request and sends nothing. A process's first request loads so many classes that it
 * takes longer than many a reply, and this does that while the statement is being planned.
 */
record DryRun(Endpoint endpoint) implements Runnable {
  @Override
  public void run() {
    var empty = Response.of(200, HttpHeaders.of(Map.of(), (name, value) -> true), "{}");
    var request = new Llm.Request(new Question.Filter("holds"), List.of(new Llm.Item("text")));
    try {
      var unusedReply = new Chat(endpoint, (url, headers, body) -> empty).ask(request);
      var unusedContext = SSLContext.getDefault();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (NoSuchAlgorithmException | RuntimeException e) {
      // The first real request meets the same fault, and reports it.
    }
  }
}
