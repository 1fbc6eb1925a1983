<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stoneley</groupId>
    <artifactId>stoneley</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>stoneley-waves</artifactId>
  <description>Case files, their runs and their output.</description>

  <properties>
    <!-- Many of these tests wait for a compiler on one core. -->
    <forkCount>2</forkCount>
    <compiler.flags>${thrifty.flags}</compiler.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.stoneley</groupId>
      <artifactId>stoneley-propagation</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-toml</artifactId>
      <version>3.3.0</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
      <version>3.6.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
      <version>1.15.0</version>
    </dependency>
    <dependency>
      <groupId>org.stoneley</groupId>
      <artifactId>stoneley-formats</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.stoneley</groupId>
      <artifactId>stoneley-propagation</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <skip>false</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
