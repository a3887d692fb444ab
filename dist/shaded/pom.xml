<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tufa</groupId>
    <artifactId>tufa-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>tufa-shaded-parent</artifactId>
  <packaging>pom</packaging>
  <description>How the driver and all that it needs become one jar</description>

  <dependencies>
    <dependency>
      <groupId>dev.tufa</groupId>
      <artifactId>tufa-jdbc</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <!-- Only for distributed transactions, and javax cannot be relocated. -->
        <exclusion>
          <groupId>jakarta.transaction</groupId>
          <artifactId>jakarta.transaction-api</artifactId>
        </exclusion>
        <!-- Under the LGPL, so it stays a jar of its own, which a user can put beside this one. -->
        <exclusion>
          <groupId>org.mariadb.jdbc</groupId>
          <artifactId>mariadb-java-client</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- Relocated with SLF4J, so it silences the libraries in this jar and no others. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <!-- The libraries' licences share a few file names, so each library gets a folder. -->
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <executions>
            <execution>
              <phase>prepare-package</phase>
              <goals>
                <goal>unpack-dependencies</goal>
              </goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <excludeGroupIds>dev.tufa</excludeGroupIds>
                <includes>**/*LICENSE*,**/*NOTICE*,META-INF/licenses/**,META-INF/*L2.?,ThirdPartyNotices.txt</includes>
                <useSubDirectoryPerArtifact>true</useSubDirectoryPerArtifact>
                <outputDirectory>${project.build.outputDirectory}/META-INF/third-party</outputDirectory>
                <silent>true</silent>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>license-maven-plugin</artifactId>
          <configuration>
            <outputDirectory>${project.build.outputDirectory}/META-INF/third-party</outputDirectory>
          </configuration>
          <executions>
            <execution>
              <phase>prepare-package</phase>
              <goals>
                <goal>add-third-party</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <configuration>
            <!-- Otherwise a second build would relocate the first build's jar again. -->
            <forceCreation>true</forceCreation>
            <archive>
              <manifest>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
              <manifestEntries>
                <Multi-Release>true</Multi-Release>
              </manifestEntries>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
          <executions>
            <execution>
              <goals>
                <goal>shade</goal>
              </goals>
              <configuration>
                <dependencyReducedPomLocation>${project.build.directory}/reduced-pom.xml</dependencyReducedPomLocation>
                <!-- The first rule that fits wins. Rules with excludes would take minutes longer. -->
                <relocations>
                  <!-- These stay: they are the JDK's, or native code names them. -->
                  <relocation><pattern>com.sun.</pattern><shadedPattern>com.sun.</shadedPattern></relocation>
                  <relocation><pattern>org.ietf.</pattern><shadedPattern>org.ietf.</shadedPattern></relocation>
                  <relocation><pattern>org.w3c.dom.</pattern><shadedPattern>org.w3c.dom.</shadedPattern></relocation>
                  <relocation><pattern>org.xml.sax.</pattern><shadedPattern>org.xml.sax.</shadedPattern></relocation>
                  <relocation><pattern>org.apache.arrow.c.</pattern><shadedPattern>org.apache.arrow.c.</shadedPattern></relocation>
                  <relocation><pattern>org.duckdb</pattern><shadedPattern>org.duckdb</shadedPattern></relocation>
                  <relocation><pattern>org.sqlite</pattern><shadedPattern>org.sqlite</shadedPattern></relocation>
                  <!-- So do these, which are a Spark application's. -->
                  <relocation><pattern>org.apache.hadoop.</pattern><shadedPattern>org.apache.hadoop.</shadedPattern></relocation>
                  <relocation><pattern>org.apache.parquet.</pattern><shadedPattern>org.apache.parquet.</shadedPattern></relocation>
                  <relocation><pattern>org.apache.spark.</pattern><shadedPattern>org.apache.spark.</shadedPattern></relocation>
                  <!-- Strings that look like packages move too, but this one is a domain of ONNX operators. -->
                  <relocation>
                    <rawString>true</rawString>
                    <pattern>^com\.microsoft$</pattern>
                    <shadedPattern>com.microsoft</shadedPattern>
                  </relocation>
                  <!-- Whole domains move, so that a new library seldom needs a line. -->
                  <relocation><pattern>com.</pattern><shadedPattern>dev.tufa.shaded.com.</shadedPattern></relocation>
                  <relocation><pattern>io.</pattern><shadedPattern>dev.tufa.shaded.io.</shadedPattern></relocation>
                  <relocation><pattern>net.</pattern><shadedPattern>dev.tufa.shaded.net.</shadedPattern></relocation>
                  <relocation><pattern>org.</pattern><shadedPattern>dev.tufa.shaded.org.</shadedPattern></relocation>
                  <relocation><pattern>ai.onnx.proto.</pattern><shadedPattern>dev.tufa.shaded.ai.onnx.proto.</shadedPattern></relocation>
                  <relocation><pattern>dev.langchain4j.</pattern><shadedPattern>dev.tufa.shaded.dev.langchain4j.</shadedPattern></relocation>
                  <relocation><pattern>mutiny.</pattern><shadedPattern>dev.tufa.shaded.mutiny.</shadedPattern></relocation>
                  <!-- Classes for later JDKs follow their packages. -->
                  <relocation>
                    <rawString>true</rawString>
                    <pattern>^(META-INF/versions/\d+/)(?!dev/tufa/)</pattern>
                    <shadedPattern>$1dev/tufa/shaded/</shadedPattern>
                  </relocation>
                </relocations>
                <filters>
                  <filter>
                    <artifact>*:*</artifact>
                    <excludes>
                      <!-- What describes a library's own jar. -->
                      <exclude>**/module-info.class</exclude>
                      <exclude>META-INF/*.DSA</exclude>
                      <exclude>META-INF/*.RSA</exclude>
                      <exclude>META-INF/*.SF</exclude>
                      <exclude>META-INF/*.txt</exclude>
                      <exclude>META-INF/*.md</exclude>
                      <exclude>META-INF/*-LICENSE</exclude>
                      <exclude>META-INF/*L2.?</exclude>
                      <exclude>META-INF/DEPENDENCIES</exclude>
                      <exclude>META-INF/NOTICE</exclude>
                      <exclude>META-INF/jsoup/**</exclude>
                      <exclude>META-INF/licenses/**</exclude>
                      <exclude>META-INF/maven/**</exclude>
                      <exclude>META-INF/native-image/**</exclude>
                      <exclude>META-INF/proguard/**</exclude>
                      <exclude>META-INF/versions/*/OSGI-INF/**</exclude>
                      <exclude>META-INF/versions/*/org/sqlite/nativeimage/**</exclude>
                      <exclude>GIT_COMMIT_ID</exclude>
                      <exclude>Privacy.md</exclude>
                      <exclude>ThirdPartyNotices.txt</exclude>
                      <!-- Sources, translations and debug symbols. -->
                      <exclude>**/*.proto</exclude>
                      <exclude>codegen/**</exclude>
                      <exclude>assets/**</exclude>
                      <exclude>**/*.dSYM/**</exclude>
                      <exclude>**/*.pdb</exclude>
                      <!-- A host keeps its own XML parser; the workbook reader names this one itself. -->
                      <exclude>META-INF/services/javax.xml.stream.*</exclude>
                      <!-- Tufa's own are added below: a host must find no other driver in this jar. -->
                      <exclude>META-INF/LICENSE</exclude>
                      <exclude>META-INF/services/java.sql.Driver</exclude>
                    </excludes>
                  </filter>
                </filters>
                <transformers>
                  <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                  <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                    <resource>META-INF/LICENSE</resource>
                    <file>${project.basedir}/../../LICENSE</file>
                  </transformer>
                  <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                    <resource>META-INF/services/java.sql.Driver</resource>
                    <file>${project.basedir}/../../jdbc-driver/src/main/resources/META-INF/services/java.sql.Driver</file>
                  </transformer>
                </transformers>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
