package dev.tufa.operators.routing;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.cascade.Oracle;
import java.io.DataInput;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What a {@link BulkCascade} decides: a condition, or the labels of a CLASSIFY. */
public interface Topic {
  /** Tells it from all others in the store. */
  List<String> name();

  Set<Question> questions();

  List<Claim> claims();

  List<Leaning> leanings();

  /** How many labels can be guessed. */
  int labels();

  Answer answer(int label);

  /** Whether a cascade over so many rows is worth its audit. */
  boolean pays(int rows, double risk);

  /** Picks out the rows that these bindings, or the engine, have decided already. */
  Given given(Bindings bindings);

  /** Looks up the stored answers for some rows, none of them given. */
  Panel open(StatementContext context, DistinctRows rows);

  /** Learns on a sample as if it were the whole input. Only its answers last. */
  void rehearse(StatementContext context, DistinctRows sample, double risk, Fingerprint key);

  /** Reads what one of its routers wrote. */
  Router read(DataInput in) throws IOException;

  /** Gives the promise of a result in which some guesses stand. */
  void promise(Ledger ledger);

  /** Knows the rows that need neither a guess nor a question. No promise counts them. */
  interface Given extends Serializable {
    Optional<Answer> answer(DistinctRows rows, int row);
  }

  /** The LLM, for the rows that the driver holds. */
  interface Panel {
    Oracle oracle(Supplier<Errand> errand);

    /** For a row that is settled. */
    Answer answer(int row);

    /** The tokens that asking about these rows would take. */
    Usage estimate(int[] rows);

    /** Learns from the answers so far. */
    Router fit();

    void warnOfFailures();
  }
}
