package org.stoneley.pool.internal.server;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.h2.api.ErrorCode;
import org.h2.jdbcx.JdbcDataSource;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.Json;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.policy.Policy;
import org.stoneley.pool.internal.policy.Rule;
import org.stoneley.pool.status.Machine;
import org.stoneley.pool.status.Needs;
import org.stoneley.pool.status.PoolStatus;

/** The pool's database of hosts, policies and applications. */
final class Store implements AutoCloseable {
  /**
   * Entry n takes a database from version n to n + 1. Released entries never change. H2 cannot roll
   * back a change of schema, so each statement must bear being run twice.
   */
  static final List<List<String>> MIGRATIONS =
      List.of(
          List.of(
              """
              CREATE TABLE IF NOT EXISTS host (
                name VARCHAR PRIMARY KEY, processors INT NOT NULL, memory BIGINT NOT NULL,
                node_memory BIGINT NOT NULL, speed DOUBLE PRECISION NOT NULL, gpus VARCHAR NOT NULL,
                time_zone VARCHAR NOT NULL, system VARCHAR NOT NULL)\
              """,
              """
              CREATE TABLE IF NOT EXISTS policy (
                host VARCHAR PRIMARY KEY, rules VARCHAR NOT NULL, override INT,
                override_until TIMESTAMP WITH TIME ZONE)\
              """,
              """
              CREATE TABLE IF NOT EXISTS application (
                id VARCHAR PRIMARY KEY, name VARCHAR NOT NULL, member VARCHAR NOT NULL,
                started TIMESTAMP WITH TIME ZONE NOT NULL, ended TIMESTAMP WITH TIME ZONE NOT NULL,
                outcome VARCHAR NOT NULL, done BIGINT NOT NULL, failed BIGINT NOT NULL,
                busy_seconds DOUBLE PRECISION NOT NULL, node_seconds DOUBLE PRECISION NOT NULL,
                priority INT, most_nodes INT)\
              """),
          List.of(
              "ALTER TABLE application ADD COLUMN IF NOT EXISTS total BIGINT",
              "ALTER TABLE application ADD COLUMN IF NOT EXISTS needs VARCHAR",
              "UPDATE application SET total = done + failed WHERE total IS NULL"));

  /** An application, with the priority and the limit that someone gave it in place of its own. */
  record Saved(
      PoolStatus.Past past, Needs needs, @Nullable Integer priority, @Nullable Integer mostNodes) {}

  private interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Path directory;
  // DriverManager would start Ignite's driver too, before Ignite is configured.
  private final JdbcDataSource source = new JdbcDataSource();
  private @Nullable Connection connection;

  Store(Path directory, List<List<String>> migrations) {
    this.directory = directory;
    String file = directory.toAbsolutePath().resolve("pool").toString();
    if (file.contains(";")) {
      throw new Refusal(
          directory
              + " has a semicolon in its path, which the database cannot take. Move the pool.");
    }
    source.setURL(
        "jdbc:h2:file:"
            + file
            + ";WRITE_DELAY=0;TRACE_LEVEL_FILE=0;DB_CLOSE_ON_EXIT=FALSE;MAX_COMPACT_TIME=0");
    try {
      migrate(migrations);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private Connection connection() {
    if (connection == null) {
      try {
        connection = source.getConnection();
      } catch (SQLException e) {
        throw e.getErrorCode() == ErrorCode.DATABASE_ALREADY_OPEN_1
            ? new Refusal("A server is already running on " + directory + ".")
            : failure(e);
      }
    }
    return connection;
  }

  /**
   * Makes a change that outlasts a kill. A commit is not enough: once H2 reuses space in its file,
   * it may not find the latest ones again. Closing makes the file's header point to them.
   */
  private void keep(String sql, @Nullable Object... values) {
    update(sql, values);
    close();
    // Its lock on the file keeps out a second server.
    var _ = connection();
  }

  private void migrate(List<List<String>> migrations) {
    update("CREATE TABLE IF NOT EXISTS schema_version (version INT PRIMARY KEY)");
    int version = query("SELECT MAX(version) FROM schema_version", row -> row.getInt(1)).getFirst();
    if (version > migrations.size()) {
      throw new Refusal(
          "The database in " + directory + " is from a later Stoneley. Use that one.");
    }
    for (; version < migrations.size(); version++) {
      migrations.get(version).forEach(this::update);
      update("INSERT INTO schema_version VALUES (?)", version + 1);
    }
  }

  void save(String host, Machine m) {
    keep(
        "MERGE INTO host VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        host,
        m.processors(),
        m.memory(),
        m.nodeMemory(),
        m.speed(),
        String.join("\n", m.gpus()),
        m.zone(),
        m.system());
  }

  void save(String host, Policy policy) {
    keep(
        "MERGE INTO policy VALUES (?, ?, ?, ?)",
        host,
        String.join("\n", policy.texts()),
        policy.override(),
        policy.until());
  }

  void save(Saved saved) {
    PoolStatus.Past p = saved.past();
    keep(
        "MERGE INTO application VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        p.id(),
        p.name(),
        p.member(),
        p.started(),
        p.ended(),
        p.outcome(),
        p.done(),
        p.failed(),
        p.busySeconds(),
        p.nodeSeconds(),
        saved.priority(),
        saved.mostNodes(),
        p.total(),
        Json.MAPPER.writeValueAsString(saved.needs()));
  }

  List<Map.Entry<String, Machine>> hosts() {
    return query(
        "SELECT * FROM host",
        row ->
            Map.entry(
                row.getString("name"),
                new Machine(
                    row.getInt("processors"),
                    row.getLong("memory"),
                    row.getLong("node_memory"),
                    row.getDouble("speed"),
                    row.getString("gpus").lines().toList(),
                    row.getString("time_zone"),
                    row.getString("system"))));
  }

  Optional<Policy> policy(String host) {
    return query(
            "SELECT * FROM policy WHERE host = ?",
            row ->
                new Policy(
                    row.getString("rules").lines().map(Rule::parse).toList(),
                    row.getObject("override", Integer.class),
                    row.getObject("override_until", Instant.class)),
            host)
        .stream()
        .findFirst();
  }

  Optional<Saved> application(String id) {
    return query("SELECT * FROM application WHERE id = ?", Store::saved, id).stream().findFirst();
  }

  /** The applications that ended last, the latest first. */
  List<PoolStatus.Past> history(int most) {
    return query(
        "SELECT * FROM application WHERE outcome <> 'running' ORDER BY ended DESC LIMIT ?",
        Store::past,
        most);
  }

  /** Those that were running when they were last saved. */
  List<Saved> running() {
    return query(
        "SELECT * FROM application WHERE outcome = 'running' ORDER BY started", Store::saved);
  }

  private static Saved saved(ResultSet row) throws SQLException {
    String needs = row.getString("needs");
    return new Saved(
        past(row),
        needs == null ? Needs.NONE : Json.MAPPER.readValue(needs, Needs.class),
        row.getObject("priority", Integer.class),
        row.getObject("most_nodes", Integer.class));
  }

  private static PoolStatus.Past past(ResultSet row) throws SQLException {
    return new PoolStatus.Past(
        row.getString("id"),
        row.getString("name"),
        row.getString("member"),
        row.getObject("started", Instant.class),
        row.getObject("ended", Instant.class),
        row.getString("outcome"),
        row.getLong("total"),
        row.getLong("done"),
        row.getLong("failed"),
        row.getDouble("busy_seconds"),
        row.getDouble("node_seconds"));
  }

  private void update(String sql, @Nullable Object... values) {
    try (PreparedStatement statement = connection().prepareStatement(sql)) {
      bind(statement, values).execute();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private <T> List<T> query(String sql, Reader<T> reader, Object... values) {
    try (PreparedStatement statement = connection().prepareStatement(sql);
        ResultSet rows = bind(statement, values).executeQuery()) {
      List<T> found = new ArrayList<>();
      while (rows.next()) {
        found.add(reader.read(rows));
      }
      return found;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private static PreparedStatement bind(PreparedStatement statement, @Nullable Object... values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }

  private PoolFailure failure(SQLException e) {
    return new PoolFailure("The database in " + directory + " failed: " + e.getMessage(), e);
  }

  @Override
  public void close() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      throw failure(e);
    } finally {
      connection = null;
    }
  }
}
