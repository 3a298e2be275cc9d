String log = new File(basedir, 'build.log').text
assert log =~ /\[ERROR\] .*marketplace.bpel:\d+: error \[missing-reply\]/
assert log.contains('The verdict is block')
assert new File(basedir, 'target/choreogate/result.sarif').text.contains('missing-reply')
assert new File(basedir, 'target/choreogate/result.xml').text.contains('<failure')
assert new File(basedir, 'target/choreogate/reports/seller.html').isFile()
