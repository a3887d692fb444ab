<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tufa</groupId>
    <artifactId>tufa-shaded-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../shaded/pom.xml</relativePath>
  </parent>

  <artifactId>tufa-driver</artifactId>
  <description>The JDBC driver and all that it needs, as one jar</description>

  <build>
    <finalName>tufa-driver</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
