<?xml version="1.0" encoding="UTF-8"?>
<!-- Install Stoneley's libraries first, as docs/reference/java-api.md says, and run Maven on a JDK 25. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.example</groupId>
  <artifactId>shots</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <stoneley.version>0.1.0</stoneley.version>
    <case>${project.basedir}/../survey.toml</case>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.stoneley</groupId>
      <artifactId>stoneley-parallel</artifactId>
      <version>${stoneley.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stoneley</groupId>
      <artifactId>stoneley-waves</artifactId>
      <version>${stoneley.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stoneley</groupId>
      <artifactId>stoneley-pool</artifactId>
      <version>${stoneley.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <!-- For the kernels, and for MPI and GPUs. -->
            <argument>--add-modules=jdk.incubator.vector</argument>
            <argument>--add-exports=java.base/jdk.internal.vm.vector=ALL-UNNAMED</argument>
            <argument>--enable-native-access=ALL-UNNAMED</argument>
            <!-- For the pool. -->
            <argument>--add-opens=java.base/java.nio=ALL-UNNAMED</argument>
            <argument>--add-opens=java.base/java.util=ALL-UNNAMED</argument>
            <argument>--add-opens=java.base/java.lang=ALL-UNNAMED</argument>
            <argument>--add-opens=java.base/java.io=ALL-UNNAMED</argument>
            <argument>--add-opens=java.base/java.lang.invoke=ALL-UNNAMED</argument>
            <argument>--sun-misc-unsafe-memory-access=allow</argument>
            <argument>-classpath</argument>
            <classpath/>
            <argument>org.example.Shots</argument>
            <argument>${case}</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
