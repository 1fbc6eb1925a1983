package org.stoneley.cli;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.waves.internal.kwave.Product;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Gives {@code kwave} a flag for each thing that it can record. */
final class KwaveOutputs implements IModelTransformer {
  @Override
  public CommandSpec transform(CommandSpec command) {
    for (Product product : Product.values()) {
      String[] names =
          switch (product) {
            case P_RAW -> new String[] {"-p", product.flag()};
            case U_RAW -> new String[] {"-u", product.flag()};
            default -> new String[] {product.flag()};
          };
      command.addOption(
          OptionSpec.builder(names).type(boolean.class).description(describe(product)).build());
    }
    return command;
  }

  /** Those that were asked for, or else the pressure at the sensors. */
  static Set<Product> given(CommandSpec command) {
    Set<Product> given =
        Stream.of(Product.values())
            .filter(
                product -> command.commandLine().getParseResult().hasMatchedOption(product.flag()))
            .collect(Collectors.toSet());
    return given.isEmpty() ? Set.of(Product.P_RAW) : given;
  }

  private static String describe(Product product) {
    String statistic =
        product
            .statistic()
            .map(kind -> kind.name().toLowerCase(Locale.ROOT))
            .orElse(product.isSeries() ? "time series" : "last value");
    String quantity =
        product == Product.U_NON_STAGGERED_RAW
            ? "velocity, moved to the pressure's points,"
            : product.isVelocity() ? "velocity" : "pressure";
    return "The %s of %s at %s."
        .formatted(statistic, quantity, product.isEverywhere() ? "every point" : "the sensors");
  }
}
