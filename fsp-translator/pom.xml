<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.choreogate</groupId>
    <artifactId>choreogate</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>fsp-translator</artifactId>
  <description>Translates processes to FSP, with a map from every action back to its source.</description>

  <dependencies>
    <dependency>
      <groupId>org.choreogate</groupId>
      <artifactId>checker</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.choreogate</groupId>
      <artifactId>bpel-import</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.choreogate</groupId>
      <artifactId>connector-models</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>net.sf.saxon</groupId>
      <artifactId>Saxon-HE</artifactId>
    </dependency>
  </dependencies>
</project>
