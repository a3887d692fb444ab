package dev.tufa.operators.filter;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.audit.Claim;
import java.util.List;

/** Names a cascade in the store by everything that its result depends on. */
final class StageKey {
  private StageKey() {}

  static Fingerprint of(
      StatementContext context,
      Condition condition,
      DistinctRows input,
      List<Claim> claims,
      double risk) {
    Settings settings = context.settings();
    long seed = settings.get(Settings.SEED).orElseGet(context.store()::seed);
    return Fingerprint.of(
            "filter stage " + Checkpoints.VERSION,
            context.llm().profile().id(),
            settings.get(Settings.MODE).name(),
            Double.toHexString(settings.get(Settings.RECALL)),
            Double.toHexString(settings.get(Settings.PRECISION)),
            Double.toHexString(risk),
            Long.toString(seed),
            claims.stream().map(Claim::name).toList().toString(),
            spell(condition))
        .then(of(input));
  }

  private static String spell(Condition condition) {
    if (condition instanceof Condition.Means means) {
      return means.question().fingerprint() + " of " + means.column();
    } else if (condition instanceof Condition.Given given) {
      return "given " + given.column();
    } else if (condition instanceof Condition.Not not) {
      return "not " + spell(not.operand());
    } else if (condition instanceof Condition.And and) {
      return "and " + and.operands().stream().map(StageKey::spell).toList();
    }
    return "or " + ((Condition.Or) condition).operands().stream().map(StageKey::spell).toList();
  }

  private static Fingerprint of(DistinctRows input) {
    Hasher hasher = Hashing.sha256().newHasher().putInt(input.size());
    for (int row = 0; row < input.size(); row++) {
      hasher.putLong(input.weight(row));
    }
    for (int column = 0; column < input.columns(); column++) {
      hasher.putBytes(Fingerprint.of(input.texts(column)).toBytes());
      for (int row = 0; row < input.size(); row++) {
        hasher.putInt(input.code(column, row));
      }
    }
    return Fingerprint.fromBytes(hasher.hash().asBytes());
  }
}
