<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stoneley</groupId>
    <artifactId>stoneley</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>stoneley-imaging</artifactId>
  <description>Reverse-time migration and full-waveform inversion.</description>

  <properties>
    <compiler.flags>${thrifty.flags}</compiler.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.stoneley</groupId>
      <artifactId>stoneley-waves</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stoneley</groupId>
      <artifactId>stoneley-signal</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
