package dev.tufa.faults;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes statements from a seed: by a grammar that ignores types, and by damaging good ones. */
final class StatementMaker {
  private static final Pattern TOKEN =
      Pattern.compile("'[^']*'|\"[^\"]*\"|/\\*.*?\\*/|\\w+|\\|\\||::|[<>!]=|<>|\\S");
  private static final Pattern SYMBOL = Pattern.compile("@(\\w)");
  private static final int DEEPEST = 4;

  /** The first form of each symbol is the one that ends a recursion. */
  private static final ImmutableMap<String, String> GRAMMAR =
      ImmutableMap.of(
          "s",
          """
          @q; @q; @q; @q; @q; @q; @q; @q; EXPLAIN @q; EXPLAIN ANALYZE @q; CREATE OR REPLACE VIEW @n AS @q;
          CREATE TABLE IF NOT EXISTS @n AS @q; CREATE OR REPLACE MATERIALIZED VIEW @n AS @q;
          REFRESH MATERIALIZED VIEW @n; DROP VIEW IF EXISTS @n; DROP TABLE @n; DESCRIBE @n; SHOW TABLES;
          COPY (@q) TO 'out.csv' (OVERWRITE); COMMENT ON TABLE @n IS @l; COMMENT ON COLUMN teams.@c IS @l;
          CREATE SEMANTIC INDEX ON teams (@c); DROP SEMANTIC INDEX ON teams (@c); SET recall = @l;
          TEACH @e MEANS 'is red' AS @e FROM @t; FORGET @e""",
          "q",
          """
          SELECT name FROM teams; SELECT @e FROM @t; SELECT @e, @e FROM @t WHERE @e; SELECT * FROM @t WHERE @e;
          SELECT DISTINCT @e FROM @t ORDER BY @e LIMIT 2; SELECT @e, @a FROM @t GROUP BY 1 HAVING @a > @l;
          SELECT @a FROM @t GROUP BY ROLLUP(@e, @c); SELECT @c FROM @t QUALIFY @a OVER (ORDER BY @e) > 0;
          (@q) UNION (@q); (@q) EXCEPT ALL (@q); WITH saved AS (@q) @q; VALUES (@e, @l); SELECT @e;
          WITH RECURSIVE r AS (@q UNION SELECT * FROM r WHERE FALSE) SELECT * FROM r""",
          "t",
          """
          teams; teams; teams; teams; @n; (@q) AS x(name); teams JOIN (@q) AS y(other) ON @e;
          teams FULL JOIN teams b USING (@c); teams, LATERAL (@q) AS z(other); teams, UNNEST(@e) AS u(other);
          teams LEFT JOIN (VALUES ('red')) AS y(other) ON name MATCHES other; range(@l) AS r(name)""",
          "e",
          """
          name; @c; @c; @l; @l; @e + @e; @e || @e; (@e = @e); (@e AND @e); (@e OR @e); (NOT @e); (@e IS NULL);
          (@e IN (@l, @e)); (@e IN (@q)); (@e > ALL (@q)); EXISTS (@q); (@q); (@e, @e); [@e, @l]; (@e)[@l];
          CASE WHEN @e THEN @e ELSE @e END; CASE @e WHEN @l THEN @e END; coalesce(@e, @e); upper(@e);
          (@e BETWEEN @l AND @e); (@e LIKE @e); TRY_CAST(@e AS @y); @a OVER (PARTITION BY @e); @a;
          (@e MEANS 'is red'); (@e MEANS 'is red'); (@e MATCHES @e); CLASSIFY(@e INTO 'red', @l);
          CLASSIFY(@e INTO (@q)); INFER('a word' FROM @e AS @y); SCORE(@e BY 'how red'); CLUSTER(@e INTO 2);
          RESOLVE(@e); SIMILARITY(@e, @e); WHY(@e MEANS 'is red')""",
          "a",
          """
          count(*); max(@e); count(DISTINCT @e); string_agg(@e, ',' ORDER BY @e); SUMMARIZE(@e);
          count(*) FILTER (WHERE @e); ESTIMATE_COUNT(@e MEANS 'is red')""",
          "c",
          "name; name; description",
          "n",
          "saved; kept; main.saved; \"odd name\"; tufa.settings",
          "l",
          "1; 2; -1; 0.5; 1e30; 'red'; ''; NULL; TRUE; DATE '2026-01-31'; INTERVAL 1 DAY; X'00'",
          "y",
          "VARCHAR; INT; BOOLEAN; DATE; DECIMAL(4,2); INT[]; ROW(a INT, b VARCHAR)");

  private static final List<String> STRAYS =
      Splitter.on(' ')
          .splitToList(
              "( ) [ ] { } , . * ? ' \" ` /*+ */ -- \\ \0 😀 U&'\\0' N'a' _x'a' 99999999999999999999");

  private final Random random;
  private final List<List<String>> examples;

  StatementMaker(long seed, List<String> examples) {
    this.random = new Random(seed);
    this.examples = examples.stream().map(StatementMaker::tokens).toList();
  }

  String generated() {
    return expand("s", 0);
  }

  /** An example or a generated statement, with a token or two dropped, added, moved or changed. */
  String mutated() {
    List<String> tokens =
        new ArrayList<>(random.nextInt(4) == 0 ? tokens(generated()) : any(examples));
    for (int left = 1 + random.nextInt(2); left > 0 && !tokens.isEmpty(); left--) {
      int at = random.nextInt(tokens.size());
      switch (random.nextInt(8)) {
        case 0 -> tokens.remove(at);
        case 1 -> tokens.add(at, any(any(examples)));
        case 2 -> tokens.add(at, any(STRAYS));
        case 3 -> Collections.swap(tokens, at, random.nextInt(tokens.size()));
        case 4 -> tokens.subList(at, tokens.size()).clear();
        case 5 -> tokens.set(at, expand(any(List.of("l", "e")), DEEPEST - 1));
        default -> tokens.set(at, any(any(examples)));
      }
    }
    return String.join(" ", tokens);
  }

  private String expand(String symbol, int depth) {
    List<String> forms = Splitter.on(';').trimResults().splitToList(GRAMMAR.get(symbol));
    return SYMBOL
        .matcher(depth >= DEEPEST ? forms.get(0) : any(forms))
        .replaceAll(found -> Matcher.quoteReplacement(expand(found.group(1), depth + 1)));
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> tokens(String sql) {
    return TOKEN
        .matcher(sql.replaceAll("(?m)^\\s*--.*", ""))
        .results()
        .map(MatchResult::group)
        .toList();
  }
}
