// What each figure must say as it opens ('') and in each hard case. It pins the claims that the lessons' prose and
// notes make. That the kernel's numbers are right is for the kernel's own tests to show.

const wrongMiss = /recipe misses\. raystroke hits/;
const wrongHit = /recipe hits.*\. raystroke misses/;
const agrees = /raystroke agrees/;

const brokenTriangles = {
  'Wound the other way': wrongMiss,
  'Two millimetres wide': /recipe misses\. raystroke hits at t = 4\./,
  'Just outside': wrongHit,
};

export const expected = {
  home: {
    flight: {
      '': /meets the hill after 794 m\. The lookout cannot/,
      'Just high enough': /clears the hill/,
      'Out of the crater': /meets the hill after [1-9]\d(\.\d)? m\. The lookout cannot/,
      'A loop': /clears the hill/,
    },
  },
  strokes: {
    normal: {
      '': /9\.01 by 3\.6, with area 32\.4/,
      Upright: /area 21\.6.*=\(−1,0\)/,
      'No length': /no triangles/,
    },
    miter: {
      '': /tip is 1\.21 half widths/,
      'A corner of 5°': /A spike: the tip is 22\.9 half widths/,
      'Doubling back': /gives NaN/,
      'A repeated point': /gives NaN/,
      'A short arm': /tip is 2\.61 half widths/,
    },
    joins: {
      '': /=1\.45≤2\.2/,
      'A corner of 5°': /=22\.9>4/,
      'Doubling back': /=∞/,
      'Wider than long': /=1\.41/,
      'One point': /^3 \/ 3$/,
    },
    compare: {
      '': /area of 39\. The capsules paint 49\.7/,
      'One corner': /area of 36\.6\. The capsules paint 41\.2, and the strip 32\.4/,
      'A hairpin': /=1\.33$/,
      'A loop': /and the strip 36\.4/,
      'Standing still': /=2\.22$/,
    },
    styles: {
      '': /=1\.03$/,
      'Dashes that touch': /=1\.06$/,
      Dots: /=1\.02$/,
      'A comet': /=1\.03$/,
      'All of it once': /=1$/,
    },
    borders: {
      '': /^80,259 points.*picked line has 453 points/,
      Fjords: /picked line has 1,268 points/,
      Crete: /picked line has 69 points/,
    },
    exercise: {
      '': /=1\.22≤4/,
      'A gentle line': /=1\.16≤4/,
      'A sharp corner': /=7\.27>4/,
      'Just within the limit': /=3\.64≤4/,
      'Doubling back': /area of 9\..*=∞/,
      'A repeated point': /=1\.44≤4/,
      'A short arm': /=2\.61≤4/,
      'Standing still': /area of 0\. /,
    },
  },
  terrain: {
    height: {
      '': /172\.6 m above/,
      'Close up': /169\.6 m above/,
      'On a vertex': /195\.0 m above/,
      'The last corner': /97\.0 m above/,
      'Off the grid': /no ground here/,
    },
    walk: {
      '': /A hit at 181\.0 m, after testing \d of 10,320.*enter\)=0\.\d+.*leave\)=−/,
      'High above': /A miss, after testing 0 of/,
      Grazing: /A miss, after testing [5-9]\d of/,
      'Along a grid line': /A hit at 172\.0 m/,
    },
    drape: {
      '': /9 samples miss 18\.3 m/,
      'Across the crater': /4 samples miss \d\d\.\d m.*has 53 vertices/,
      'Fine samples': /102 samples miss 3\.4 m/,
      'Along a diagonal': /has 41 vertices/,
    },
    sight: {
      '': /Blocked, but the samples all say/,
      'Between the samples': /Blocked, but the samples all say/,
      'Across the crater': /They see each other/,
      'Lying on the ground': /They see each other.*edgesg=0\.00m/,
    },
    viewshed: {
      '': /sees 2,256 of/,
      'In the crater': /sees [12]\d\d of.*z−150/,
      'On the summit': /sees 613 of/,
      'Looking for people': /sees 852 of/,
    },
  },
  polygons: {
    outline: {
      '': /and 1 hole.*2×3\.15/,
      'A gentle line': /ring: 1×24\.9=24\.9/,
      'A short arm': /has 9 edges.*2×1\.87/,
      'Doubling back': /1×10\+2×12=34/,
    },
    winding: {
      '': /is 2, so the point is inside/,
      'Out again': /outside.*=0\+1\+1−1−1=0/,
      'A figure of eight': /is −1, so the point is inside/,
      'Level with a corner': /=0\+1=1 /,
    },
    'plane-sweep': {
      '': /4 crossings among 7 edges/,
      'A bow tie': /1 crossing .*2 polygons/,
      'Level edges': /3 crossings/,
      'A corner on an edge': /0 crossings.*2 polygons/,
      'Three edges at one point': /3 crossings.*3 polygons/,
    },
    rounding: {
      '': /3 passes\. Rounding made a new crossing/,
      'No crossing': /1 pass\./,
      'The usual case': /2 passes\. pass 1: 1 crossing/,
    },
    booleans: {
      '': /1 polygon, of area 40\.7/,
      'A shared edge': /1 polygon,.*−0=/,
      'A hole': /1 polygon with 1 hole/,
      'Cut in two': /2 polygons/,
      'The same shape twice': /Nothing is left/,
    },
    triangles: {
      '': /=17\+2×1−2=17/,
      'An arch': /5 triangles/,
      'A fork': /5 triangles/,
      'Round joins': /=24\+2×1−2=24/,
    },
  },
  'ray-triangle': {
    taught: {
      '': /recipe hits.*agrees/,
      ...brokenTriangles,
      'On an edge': /hits at t = 2\.25, and raystroke agrees.*det=0v/,
      'Pointing away': /recipe misses, and raystroke agrees.*det=−1\.07/,
    },
    weights: {
      '': /inside/,
      'Past the far edge': /outside.*u=0\.\d+v=0\.\d+u\+v=1\.\d+>1/,
      'A flat triangle': /no area/,
    },
    facing: {
      '': /back.*agrees/,
      'Edge on': /edge on.*agrees/,
      'Face up': /front.*recipe misses\. raystroke hits at t = 2\.67/,
    },
    small: {
      '': /loses \d+ of 384 triangles\. raystroke loses none/,
      'A metre wide': /loses no triangle\. raystroke loses none/,
      'A centimetre wide': /loses 384 of 384 triangles\. raystroke loses none/,
    },
    cracks: {
      '': /lets \d\d of 120 rays through\. raystroke lets none/,
      'With slack': /lets none of 120.*lets none/,
    },
    slack: {
      '': wrongHit,
      'Four metres across': /misses, and raystroke agrees.*0\.004/,
      'A metre off the cliff': /1 m below.*recipe hits.*raystroke misses/,
    },
    shipped: {
      '': /raystroke hits at t = 2\..*det=0v/,
      ...brokenTriangles,
      'On an edge': /^raystroke hits at t = 2\.25/,
      'Pointing away': /^raystroke misses/,
    },
    exercise: {
      '': /hit at t = 1\. /,
      'A plain hit': /hit at t = 1\.5\. /,
      'A plain miss': /finds no hit/,
      'Wound the other way': /hit at t = 1\. /,
      'Very small': /hit at t = 1\. /,
      'Just outside': /finds no hit/,
      'On an edge': /u=0\.5v=0\.5/,
      Behind: /finds no hit/,
      'In the plane': /finds no hit/,
    },
  },
  'ray-box': {
    'one-slab': {
      '': /t = 2\.5 to t = 4\.25/,
      'From the right': /t = 1\.75 to t = 3\.5/,
      'Pointing away': /t = −2\.5 to t = −0\.75/,
      Parallel: /always/,
    },
    taught: {
      '': /hits, and raystroke agrees/,
      'A near miss': /misses, and raystroke agrees/,
      'The box behind': wrongHit,
      'Along a face': /recipe misses\. raystroke enters at t = 2 and leaves at t = 4\.5/,
      'From inside': /hits, and raystroke agrees/,
    },
    behind: {
      '': /claims 30 more/,
      'Level with the box': /Of 120 rays.*claims 60 more/,
      Inside: /120 meet the box\. The recipe agrees/,
    },
    parallel: {
      '': /misses all three.*t = 4\.5/,
      'Through a seam': /misses all three.*t = 4\.5/,
      'Beside the seam': agrees,
    },
    inside: {
      '': /starts inside and leaves at t = 2\.22/,
      'A near miss': /ray misses/,
      'The box behind': /ray misses/,
      'Along a face': /enters at t = 2 and leaves at t = 4\.5/,
      'From inside': /starts inside/,
    },
    solid: {
      '': /enters at t = 2\.19 and leaves at t = 4\.69/,
      'The box behind': /ray misses/,
      'Along a face': /enters at t = 2 and leaves at t = 4\.67/,
      'From inside': /starts inside and leaves at t = 2\./,
      'A box with no height': /enters at t = 3\.75 and leaves at t = 3\.75/,
    },
    exercise: {
      '': /hit at t = 2\. /,
      'A plain hit': /hit at t = 2\. /,
      'A plain miss': /finds no hit/,
      'The box behind': /finds no hit.*\[−3\.29,−1\].*\[−4\.67,−0\.667\]/,
      'Along a face': /hit at t = 2\. .*always in/,
      'Parallel, and outside': /finds no hit.*never in/,
      'A start inside': /hit at t = 0\. /,
      'Through a corner': /\[2,4\.67\].*\[0,2\]/,
      'Leaving a face': /hit at t = 0\. /,
    },
  },
  bvh: {
    every: {
      '': /Both stop.*256 tests and the tree \d\d\./,
      'Sixteen items': /16 tests and the tree \d\d?\./,
      'Four thousand': /4,096 tests and the tree \d\d\./,
    },
    levels: {
      '': /6,144 triangles in 16 boxes/,
      'The leaves': /in 1,\d{3} boxes\. The fullest holds 4\..*=[1-5]\.\d+ of them/,
      'Long, slanting triangles': /fullest holds 4\..*=\d\d(\.\d)? of them/,
    },
    walk: {
      '': /finds its hit after testing \d of 64.*not opened=[1-9]/,
      'Down an empty street': /misses after testing 0.*opened=1 of/,
      'From the middle': /finds its hit after testing \d of/,
    },
    visits: {
      '': /finds its hit after testing [12]?\d of 6,144/,
      'Through the hole': /misses after testing 0 of/,
      'Skimming the surface': /testing [4-9]\d of 6,144/,
      'Among the straws': /testing \d{3} of 384/,
    },
    cost: {
      '': /opens \d(\.\d)? nodes/,
      'Edge on': /opens \d(\.\d)? nodes/,
      Straws: /Among 384 triangles, a ray opens \d\d nodes/,
    },
  },
  sweeps: {
    tunnel: {
      '': /lets the box through.*0\.583 of the way through frame 4/,
      Slow: /catches it in frame 13.*0\.286 of the way through frame 13/,
      'Fast, and lucky': /catches it in frame 2/,
      'A thicker wall': /lets the box through.*0\.536 of the way through frame 2/,
    },
    'push-out': {
      '': /0\.882 left\. The deepest vertex is in /,
      'Past the middle': /1\.28 right/,
      'A post in the face': /vertex is outside/,
    },
    'half-steps': {
      '': /at time 0\.592.*reports 0\.00195\. raystroke finds contact at time 0\.592/,
      'A wall off the origin': /never stops\. raystroke finds contact at time 0\.77\./,
      Turning: /still 0\.53 deep/,
      'A loose threshold': /still 0\.28 deep/,
    },
    'corner-rays': {
      '': /time 0\.467, and raystroke agrees/,
      'A thin wall': /time 0\.467, and raystroke agrees/,
      'Between the rays': /hits nothing\. raystroke finds contact at time 0\.467/,
      'Hit, but late': /hits at time 0\.54\. raystroke finds contact at time 0\.509/,
    },
    exact: {
      '': /contact at time 0\.435/,
      'Both moving': /contact at time 0\.59\..*max\(0,0\.544,0\.458,0\.407,0\.59\)/,
      'A near miss': /no contact.*3 \/ 3$/,
    },
    contact: {
      '': /time 0\.0062, with 4 contact points\. Missed by the overlap test\./,
      'Over the rim': /time 0\.0062, with 4 contact points/,
      'The post': /time 0\.0062, with 4 contact points\. Missed by the overlap test and the corner rays/,
      'A million per frame': /time 6\.2e−6, with 4 contact points/,
      'An edge': /2 contact points/,
      'A corner': /1 contact point\./,
    },
    turning: {
      '': /finds contact.*recipe sees nothing/,
      'Just out of reach': /finds no contact/,
      'A thrown stick': /finds contact.*recipe sees nothing/,
    },
    sliding: {
      '': /moves by \(8\.5, −2\.4\), with 1 contact /,
      'Over the seams': /moves by \(8\.5, 0\), with 1 contact /,
      'Into the corner': /moves by \(7\.4, −1\), with 2 contacts/,
      'Round a corner': /moves by \([01]\.\d+, −\d\.\d+\)/,
    },
    walking: {
      '': /stands at \(−2\.5, −1\.55\), on the slope/,
      'Short legs': /stopped at \(−6\.\d+, −3\.5\), on the floor/,
      'Too steep': /stopped at \(−4\.\d+, −2\.5\), on the stairs/,
      'Door ajar': /stopped at \(4\.2, 1\.5\), on the upper floor/,
      'All the way': /stands at \(7, 1\.5\), on the upper floor/,
    },
    exercise: {
      '': /hit at t = 0\.941\. /,
      'A slow hit': /hit at t = 0\.857\. /,
      'Falling short': /finds no hit.*\(1\.25,/,
      Fast: /\(0\.474,0\.603\)/,
      'Across a corner': /hit at t = 0\.5\. .*,0\.563\)/,
      'Gliding along': /finds no hit.*never overlap/,
      'Touching, and pressing': /hit at t = 0\. /,
      'Touching, and parting': /finds no hit/,
      'Overlapping already': /hit at t = 0\. /,
    },
  },
};
