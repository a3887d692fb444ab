package dev.tufa.operators.audit;

import dev.tufa.core.Fingerprint;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The test of one set of frozen guesses against some claims; {@link Evidence} says why it holds.
 *
 * <p>Nothing but {@link #draw} chooses evidence, and no draw is ever dropped: a batch stays pending
 * until all of it is answered, in a saved audit too. Other answers only shrink the pool.
 */
public final class Audit {
  private final List<Claim> claims;
  private final double[] risks;
  private final List<Evidence> evidence;
  private final Ledger ledger;
  private int pendingClaim;
  private int[] pending = {};

  /**
   * Starts with no evidence. The risk, which is the chance of calling a false promise proved, is
   * divided now and for good: in proportion to the claims' pools, which takes the fewest draws.
   */
  public Audit(List<Claim> claims, Ledger ledger, double risk) {
    this(claims, ledger, divide(risk, claims.stream().mapToDouble(ledger::pool).toArray()));
  }

  private Audit(List<Claim> claims, Ledger ledger, double[] risks) {
    this.claims = claims;
    this.risks = risks;
    this.evidence = claims.stream().map(claim -> new Evidence(claim.bets())).toList();
    this.ledger = ledger;
  }

  public Ledger ledger() {
    return ledger;
  }

  /** The chance that it calls a false promise proved. */
  public double risk() {
    return Arrays.stream(risks).sum();
  }

  public List<Claim> claims() {
    return claims;
  }

  /** The logarithm of the factor by which the claim's evidence must still grow; 0 if proved. */
  public double shortfall(Claim claim) {
    double allowance = ledger.allowance(claim);
    if (ledger.pool(claim) <= allowance) {
      return 0;
    }
    double gathered = evidence(claim).against(allowance + ledger.found(claim));
    return Math.max(0, -StrictMath.log(risks[claims.indexOf(claim)]) - gathered);
  }

  /** The first claim that is not proved. An answer moves the allowance, so one can come back. */
  public Optional<Claim> unproved() {
    return claims.stream().filter(claim -> shortfall(claim) > 0).findFirst();
  }

  /**
   * Draws the next batch of evidence for a claim.
   *
   * @param salt stands for the seed, the question and the input
   */
  public void draw(Claim claim, int count, Fingerprint salt) {
    if (pending.length > 0) {
      throw new IllegalStateException("The last draws have not been answered");
    }
    Fingerprint purpose = Fingerprint.of(claim.name(), Integer.toString(evidence(claim).size()));
    Fingerprint ticket = salt.then(ledger.fingerprint()).then(purpose);
    pendingClaim = claims.indexOf(claim);
    pending = ledger.draw(claim, count, ticket);
  }

  /** The rows that have been drawn, and that must be answered before anything else is recorded. */
  public int[] pending() {
    return pending.clone();
  }

  /** Takes in all the labels now known: first those of the pending draws, in the order drawn. */
  public void record(int[] answers) {
    Claim claim = claims.get(pendingClaim);
    double pool = ledger.pool(claim);
    double found = ledger.found(claim);
    for (int row : pending) {
      if (answers[row] == Ledger.UNKNOWN) {
        throw new IllegalStateException("A draw has not been answered");
      }
      ledger.settle(row, answers[row]);
      double harm = ledger.harm(claim, row);
      // Rounding must not leave the pool lighter than the row that came from it.
      evidence(claim).add(Math.max(pool, harm), found, ledger.refuted(row));
      pool -= harm;
      found += ledger.refuted(row) ? harm : 0;
    }
    pending = new int[0];
    for (int row = 0; row < ledger.size(); row++) {
      ledger.settle(row, answers[row]);
    }
  }

  public void write(DataOutput out) throws IOException {
    for (double risk : risks) {
      out.writeDouble(risk);
    }
    ledger.write(out);
    for (Evidence each : evidence) {
      each.write(out);
    }
    out.writeInt(pendingClaim);
    out.writeInt(pending.length);
    for (int row : pending) {
      out.writeInt(row);
    }
  }

  /** Reads what {@link #write} wrote for the same claims and rows. */
  public static Audit read(DataInput in, List<Claim> claims, long[] weights, Optional<Rest> rest)
      throws IOException {
    double[] risks = new double[claims.size()];
    for (int i = 0; i < risks.length; i++) {
      risks[i] = in.readDouble();
    }
    Audit audit = new Audit(claims, Ledger.read(in, weights, rest), risks);
    for (Evidence each : audit.evidence) {
      each.read(in);
    }
    audit.pendingClaim = in.readInt();
    audit.pending = new int[in.readInt()];
    for (int i = 0; i < audit.pending.length; i++) {
      audit.pending[i] = in.readInt();
    }
    return audit;
  }

  private static double[] divide(double risk, double[] pools) {
    double total = Arrays.stream(pools).sum();
    return Arrays.stream(pools).map(pool -> pool == 0 ? 0 : risk * pool / total).toArray();
  }

  private Evidence evidence(Claim claim) {
    return evidence.get(claims.indexOf(claim));
  }
}
