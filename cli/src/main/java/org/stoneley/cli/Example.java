package org.stoneley.cli;

import java.util.List;
import java.util.Locale;

/** The ready cases. Their files are in {@code examples/}, beside the launcher. */
enum Example {
  LOH1_QUICK("A layer over a half-space, with a moment tensor", "loh1-quick.toml"),
  EARTHQUAKE(
      "A thrust under lossy sediments, at stations from a table",
      "earthquake.toml",
      "earthquake-stations.csv"),
  FINITE_FAULT("A rupture that runs along a rectangle", "finite-fault.toml"),
  HILL("Topography, and a map of peak ground velocity", "hill.toml", "hill.asc"),
  GLOBE("A deep earthquake in the whole Earth, at long periods", "globe.toml"),
  DELAYS(
      "A real earthquake through PREM and a 3D model, beside rays",
      "delays/bolivia.toml",
      "delays/stations.csv",
      "delays/run"),
  MARINE_SHOT("An air gun and a streamer over a dipping seabed", "marine-shot.toml"),
  SURVEY("Three shots into one line of hydrophones", "survey.toml"),
  STREAMER("A 2D marine line of 21 shots with a towed streamer", "streamer.toml"),
  LENSES(
      "A marine line over two lenses, to invert and to migrate",
      "lenses/image.toml",
      "lenses/survey.toml",
      "lenses/start-vp.f32",
      "lenses/true-vp.f32"),
  ULTRASOUND("A 1 MHz pulse through water, fat and muscle", "ultrasound.toml"),
  FOCUSED_BOWL("A loud bowl that focuses in liver, with maps of pressure", "focused-bowl.toml"),
  SPHERE("A ball of oil in a tank, for Gmsh to mesh", "sphere/sphere.toml", "sphere/sphere.geo"),
  VOLCANO("960 synthetic picks over a slow body", "volcano-picks.csv"),
  SWARM(
      "A synthetic swarm of earthquakes, to detect and relocate",
      "swarm/catalogue.csv",
      "swarm/swarm.mseed",
      "swarm/crust.nd",
      "swarm/truth.csv"),
  SLURM("A Slurm job that resumes from its checkpoint", "job.sbatch", "loh1-quick.toml"),
  JAVA(
      "A Maven project that takes Stoneley as a library",
      "shots/pom.xml",
      "shots/src/main/java/org/example/Shots.java",
      "survey.toml");

  final String summary;
  private final String files;

  Example(String summary, String... files) {
    this.summary = summary;
    this.files = String.join(" ", files);
  }

  /** Relative paths, the main file first. */
  List<String> files() {
    return List.of(files.split(" "));
  }

  /** What to type next, in the directory that holds the files. */
  List<String> commands() {
    String main = files().getFirst();
    String simulate = "stoneley simulate " + main + " --out out";
    return switch (this) {
      case SURVEY -> List.of(simulate + " --each-source");
      case LENSES ->
          List.of(
              "stoneley simulate lenses/survey.toml --out lenses/shots",
              "stoneley fwi " + main + " --out model",
              "stoneley rtm " + main + " --out image");
      case SPHERE -> List.of("gmsh -3 " + files().getLast(), simulate);
      case DELAYS -> List.of("bash " + files().getLast() + " out");
      case VOLCANO -> List.of("stoneley invert " + main + " --model ak135 --out volcano");
      case SWARM ->
          List.of(
              "stoneley detect --picks "
                  + main
                  + " --band 3,20 --out found.csv --picks-out picks.csv --delays-out delays.csv swarm/swarm.mseed",
              "stoneley relocate picks.csv --model swarm/crust.nd --delays delays.csv --out events.csv --plot events.png");
      case SLURM -> List.of("sbatch " + main + " " + files().getLast());
      case JAVA -> List.of("mvn -q -f " + main + " compile exec:exec");
      default -> List.of(simulate);
    };
  }

  /** The name that the command takes. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
