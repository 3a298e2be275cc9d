assert new File(basedir, 'baseline.json').text.contains('missing-reply')
assert new File(basedir, 'build.log').text.count('not counted') == 2
