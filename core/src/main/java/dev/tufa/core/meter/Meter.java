package dev.tufa.core.meter;

import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts what one statement spends and finds out. Safe for use by many threads. */
public final class Meter {
  private final long started = System.nanoTime();
  private final Price price;
  private final List<Promise> promises = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Map<Tier, Long> tiers = new EnumMap<>(Tier.class);
  private final List<Unanswered> failures = new ArrayList<>();
  private Usage usage = Usage.NONE;
  private Bill small = Bill.NONE;
  private long judgments;
  private long texts;
  private long pairs;
  private long reused;
  private long unanswered;

  /** The meter that hears of what is spent: this one, or the statement's. */
  private final Meter payer;

  private final boolean warns;

  public Meter(Price price) {
    this.price = price;
    this.payer = this;
    this.warns = true;
  }

  private Meter(Meter payer, boolean warns) {
    this.warns = warns;
    this.price = payer.price;
    this.payer = payer;
  }

  /** A meter that passes on what is spent and any warning, but not counts of texts or promises. */
  public Meter spendingOnly() {
    return new Meter(payer, warns);
  }

  /** The same without the warnings, for work whose result the user never sees. */
  public Meter unheard() {
    return new Meter(payer, false);
  }

  public Price price() {
    return price;
  }

  /** Records a reply: the judgments that it was asked for, and the tokens that it took. */
  public void spent(long judgments, Usage usage) {
    synchronized (payer) {
      payer.judgments += judgments;
      payer.usage = payer.usage.plus(usage);
    }
  }

  /** Records a reply of the small model. It is paid for, but holds no judgments. */
  public void spentOnSmall(Bill bill) {
    synchronized (payer) {
      payer.small = payer.small.plus(bill);
    }
  }

  /** Records how many distinct texts an operator had to decide. */
  public synchronized void sawTexts(long count) {
    texts += count;
  }

  /** Records how many distinct pairs a join had to decide. */
  public synchronized void sawPairs(long count) {
    pairs += count;
  }

  /** Records texts or pairs whose answers were in the store. */
  public synchronized void reused(long count) {
    reused += count;
  }

  /** Records a text or pair that the model failed on for good. */
  public synchronized void unanswered(Unanswered failure) {
    if (unanswered++ < Unanswered.MOST_PER_STATEMENT) {
      failures.add(failure);
    }
  }

  /** The first of the texts and pairs that the model failed on. */
  public synchronized List<Unanswered> failures() {
    return List.copyOf(failures);
  }

  /** Records how many of a cascade's input rows one tier decided. */
  public synchronized void decided(Tier tier, long rows) {
    if (rows > 0) {
      tiers.merge(tier, rows, Long::sum);
    }
  }

  public synchronized void promise(Promise promise) {
    promises.add(promise);
  }

  public void warn(String warning) {
    if (warns) {
      synchronized (payer) {
        payer.warnings.add(warning);
      }
    }
  }

  /** What all the models have cost so far. */
  public Bill bill() {
    synchronized (payer) {
      return Bill.of(payer.usage, price).plus(payer.small);
    }
  }

  /** Each promise so far, in order and with repeats. */
  public synchronized List<Promise> promises() {
    return List.copyOf(promises);
  }

  /** The figures so far. */
  public synchronized Report report() {
    if (payer != this) {
      return payer.report();
    }
    return new Report(
        judgments,
        texts,
        pairs,
        reused,
        unanswered,
        usage,
        price,
        small,
        Maps.immutableEnumMap(tiers),
        Duration.ofNanos(System.nanoTime() - started),
        promises.stream().distinct().toList(),
        List.copyOf(warnings));
  }
}
