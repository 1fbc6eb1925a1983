<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stoneley</groupId>
    <artifactId>stoneley</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>stoneley-cli</artifactId>
  <description>Commands, progress and plots.</description>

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
    <dependency>
      <groupId>org.stoneley</groupId>
      <artifactId>stoneley-parallel</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
