<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stoneley</groupId>
    <artifactId>stoneley</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>stoneley-formats</artifactId>
  <description>Files that others defined.</description>

  <dependencies>
    <dependency>
      <groupId>org.stoneley</groupId>
      <artifactId>stoneley-base</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.4.0</version>
    </dependency>
    <dependency>
      <groupId>edu.sc.seis</groupId>
      <artifactId>seisFile</artifactId>
      <version>2.4.1</version>
      <!-- Its web clients, XML and logging serve nothing that miniSEED 2 or SAC needs. -->
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>edu.sc.seis</groupId>
      <artifactId>seedCodec</artifactId>
      <version>1.2.0</version>
    </dependency>
    <dependency>
      <groupId>io.jhdf</groupId>
      <artifactId>jhdf</artifactId>
      <version>0.13.0</version>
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
