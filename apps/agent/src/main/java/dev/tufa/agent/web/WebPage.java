package dev.tufa.agent.web;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.tufa.agent.web.chat.Chat;
import dev.tufa.agent.web.console.Console;
import dev.tufa.agent.web.http.Api;
import dev.tufa.agent.web.http.Assets;
import dev.tufa.agent.web.http.Feature;
import dev.tufa.jdbc.server.Annex;
import java.io.IOException;
import java.util.List;

/** Serves the page and its routes beside the drivers' ones. */
public final class WebPage implements Annex {
  /** The page can load and reach only its own server, and can turn no text into markup. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  private final List<Feature> features;
  private final Api api = new Api();

  public WebPage(List<Feature> features) {
    this.features = features;
    features.forEach(feature -> feature.addTo(api));
  }

  /** The page as {@code tufa serve} has it. */
  public static WebPage open(Host host) {
    return new WebPage(List.of(new Console(host), Chat.open(host)));
  }

  @Override
  public boolean takes(HttpExchange exchange) {
    return Api.covers(exchange) || Assets.covers(exchange);
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Security-Policy", POLICY);
    headers.set("X-Frame-Options", "DENY");
    headers.set("Cross-Origin-Resource-Policy", "same-origin");
    headers.set("Referrer-Policy", "same-origin");
    headers.set("Cache-Control", "no-store");
    try (exchange) {
      if (Api.covers(exchange)) {
        api.answer(exchange);
      } else {
        Assets.send(exchange);
      }
    }
  }

  @Override
  public void close() {
    features.forEach(Feature::close);
  }
}
