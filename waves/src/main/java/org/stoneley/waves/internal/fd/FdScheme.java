package org.stoneley.waves.internal.fd;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.grid.Slab;
import org.stoneley.waves.internal.fd.medium.Averager;
import org.stoneley.waves.internal.fd.physics.AbsorbingLayers;
import org.stoneley.waves.internal.fd.physics.Allocator;
import org.stoneley.waves.internal.fd.physics.ConstantDensity;
import org.stoneley.waves.internal.fd.physics.Equations;
import org.stoneley.waves.internal.fd.physics.ImmersedSeabed;
import org.stoneley.waves.internal.fd.physics.Setting;
import org.stoneley.waves.internal.fd.physics.VelocityStress;
import org.stoneley.waves.internal.fd.plan.Design;
import org.stoneley.waves.internal.fd.plan.Form;
import org.stoneley.waves.internal.fd.points.Probes;
import org.stoneley.waves.internal.fd.points.Receivers;
import org.stoneley.waves.internal.fd.points.Sources;
import org.stoneley.waves.internal.method.Fields;
import org.stoneley.waves.internal.method.Outline;
import org.stoneley.waves.internal.method.Quantity;
import org.stoneley.waves.internal.method.Scheme;
import org.stoneley.waves.internal.method.Solver;
import org.stoneley.waves.internal.method.Work;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.ranks.Region;
import org.stoneley.waves.internal.ranks.Share;
import org.stoneley.waves.internal.ranks.Shareable;

/** The planned grid, time step and absorbing layers of a run, from which solvers are made. */
public final class FdScheme implements Scheme, Shareable {
  private final Design design;
  private final Setting setting;
  private final Problem problem;
  private final Form form;
  private final Probes probes;
  private final Receivers receivers;
  private final Outline outline;
  private @Nullable Sources sources;

  FdScheme(Design design) {
    this.design = design;
    setting = design.setting();
    problem = design.survey().problem();
    form = design.survey().form();
    probes = new Probes(setting, design.survey().model(), problem);
    receivers = new Receivers(problem.receivers(), probes);
    outline =
        new Outline(
            setting.grid().box().points(),
            setting.grid().spacing(),
            2 * design.stencil().radius(),
            design.time().start(),
            design.time().step(),
            design.steps(),
            receivers.channels(),
            design.errors(),
            design.warnings());
  }

  /** Allocates the wavefield and the coefficients, and writes the kernels. */
  public Equations equations(Allocator memory) {
    if (setting.seabed() != null) {
      return new ImmersedSeabed(setting, setting.seabed().fluid(), memory);
    }
    return form == Form.CONSTANT_DENSITY
        ? new ConstantDensity(
            setting, design.stencil(), design.survey().extremes().lightest(), memory)
        : new VelocityStress(setting, form == Form.ELASTIC, memory);
  }

  public Grid grid() {
    return setting.grid();
  }

  /** Made when first needed, because a dry run can do without the wavelets' transforms. */
  private synchronized Sources sources() {
    if (sources == null) {
      sources =
          new Sources(
              problem.sources(),
              probes,
              setting.units(),
              design.time(),
              design.steps(),
              form == Form.CONSTANT_DENSITY);
    }
    return sources;
  }

  @Override
  public Outline outline() {
    return outline;
  }

  @Override
  public List<Quantity> wavefield() {
    return form == Form.CONSTANT_DENSITY ? List.of(Quantity.PRESSURE) : Quantity.WAVEFIELD;
  }

  /** A field that holds nothing, for counting. */
  private record Placeholder(String name, Shape shape) implements Field {
    @Override
    public void read(Box part, float[] values) {}

    @Override
    public void write(Box part, float[] values) {}
  }

  @Override
  public Region region(int rank, int ranks) {
    Equations equations = equations(Placeholder::new);
    Field samples = new Placeholder("samples", Fields.samplesShape(channels()));
    List<List<Kernel>> phases =
        IntStream.range(0, equations.phases())
            .mapToObj(step ->
                Stream.concat(
                        equations.kernels(step).stream(),
                        receivers.kernels(equations, samples, step).stream())
                    .toList())
            .toList();
    return Region.of(setting.grid().box(), rank, ranks, phases);
  }

  @Override
  public long bytes(Backend backend) {
    return bytes(backend, shape -> shape);
  }

  @Override
  public long bytes(Backend backend, Region region) {
    return bytes(backend, region::held);
  }

  private long bytes(Backend backend, UnaryOperator<Shape> held) {
    List<Shape> shapes = new ArrayList<>();
    shapes.add(Sources.tableShape(problem.sources(), steps()));
    shapes.add(Fields.samplesShape(channels()));
    equations((name, shape) -> {
      shapes.add(held.apply(shape));
      return new Placeholder(name, shape);
    });
    return shapes.stream().mapToLong(backend::bytes).sum();
  }

  @Override
  public Work work() {
    return new Work(1e-9 * design.nanosecondsAStep() * steps(), points(), false);
  }

  @Override
  public SequencedMap<String, Object> choices() {
    Grid grid = setting.grid();
    SequencedMap<String, Object> details = new LinkedHashMap<>();
    details.put(
        "equations",
        form.description()
            + (setting.seabed() == null ? "" : ", with an immersed seabed")
            + (setting.averager().symmetry() == Averager.Symmetry.TILTED
                ? ", with tilted cells"
                : ""));
    details.put("absorbing_layers", form == Form.CONSTANT_DENSITY ? "PML" : "supergrid");
    details.put("cells", grid.axes().stream().map(axis -> axis.cells()).toList());
    details.put("vertical_spacing_m", grid.axis(2).slabs().stream().map(Slab::spacing).toList());
    details.put(
        "absorbing_points",
        setting.absorbing().sides().stream()
            .filter(AbsorbingLayers.Side::high)
            .map(AbsorbingLayers.Side::cells)
            .toList());
    details.put("stability_limit_s", design.stabilityLimit());
    details.put("relaxation_mechanisms", setting.relaxation().mechanisms());

    return details;
  }

  @Override
  public float[][] seismograms(float[][] raw) {
    return receivers.seismograms(
        raw, setting.units(), sources().stressUnit(), design.time(), problem.sampling());
  }

  @Override
  public Solver start(Backend backend) {
    return start(backend, equations(backend::allocate));
  }

  @Override
  public Solver start(Backend backend, Share share) {
    return new FdSolver(
        backend, share, setting, problem.model(), equations(share::allocate), sources(), receivers);
  }

  /** Starts with equations that the caller keeps, as a benchmark does to time their parts. */
  public Solver start(Backend backend, Equations equations) {
    return new FdSolver(
        backend,
        new Share.All(backend, setting.grid().box()),
        setting,
        problem.model(),
        equations,
        sources(),
        receivers);
  }
}
