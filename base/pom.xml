<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stoneley</groupId>
    <artifactId>stoneley</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>stoneley-base</artifactId>
  <description>What all modules share.</description>
</project>
