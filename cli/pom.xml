<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stoneley</groupId>
    <artifactId>stoneley</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>stoneley-cli</artifactId>
  <description>Commands, their flags and their messages.</description>

  <properties>
    <!-- Many of these tests wait for other processes. -->
    <forkCount>2</forkCount>
    <compiler.flags>${thrifty.flags}</compiler.flags>
    <surefire.runOrder>alphabetical</surefire.runOrder>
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
    <dependency>
      <groupId>org.stoneley</groupId>
      <artifactId>stoneley-parallel</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.stoneley</groupId>
      <artifactId>stoneley-tomography</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stoneley</groupId>
      <artifactId>stoneley-pool</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stoneley</groupId>
      <artifactId>stoneley-plot</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stoneley</groupId>
      <artifactId>stoneley-formats</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <!-- jHDF logs through SLF4J, which complains if nothing listens. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.18</version>
      <scope>runtime</scope>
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

  <build>
    <plugins>
      <!-- The example project is compiled with the tests, so that it keeps up with the API. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.build.testSourceDirectory}</root>
                <root>${project.basedir}/../examples/shots/src/main/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
