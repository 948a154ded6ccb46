use throng_math::simd::*;

use crate::{Clip, Interpolation, Pose, Property, Track};

impl Clip {
    /// Linear tracks that play as this clip does, for editing it or handing it to another animator.
    ///
    /// There is one for each property that the clip was given a track for. Those that hold still have a key at each
    /// end of the clip.
    pub fn tracks(&self) -> Vec<Track> {
        let (skeleton, timelines) = (self.skeleton(), &self.packed().timelines);
        let mut timeline_of_channel = vec![None; skeleton.rest().values().len()];
        for (index, timeline) in timelines.iter().enumerate() {
            timeline.channels().for_each(|channel| timeline_of_channel[channel] = Some(index));
        }

        let mut moving = vec![Vec::new(); timelines.len()];
        let mut still = Vec::new();
        let targets = (0..skeleton.len()).flat_map(|joint| Property::ALL.map(|property| (joint, property)));
        for (joint, property) in targets.filter(|&(joint, property)| self.drives(joint, property)) {
            let track = Track { joint, property, interpolation: Interpolation::Linear, times: vec![], values: vec![] };
            let mut components = 0..skeleton.rest_value(joint, property).len();
            match components.find_map(|component| timeline_of_channel[skeleton.channel(joint, property, component)]) {
                Some(timeline) => moving[timeline].push(track),
                None => still.push(track),
            }
        }

        let mut pose = Pose::rest(skeleton);
        for time in [self.start(), self.duration()] {
            self.sample(time, &mut pose);
            append_keys(&mut still, time, &pose);
        }
        for (timeline, tracks) in timelines.iter().zip(&mut moving) {
            for &time in timeline.times() {
                let channels = pose.channels_for(skeleton);
                dispatch!(Level::new(), simd => timeline.sample(simd, time, channels));
                append_keys(tracks, time, &pose);
            }
        }
        moving.into_iter().flatten().chain(still).collect()
    }
}

fn append_keys(tracks: &mut [Track], time: f32, pose: &Pose) {
    tracks.iter_mut().for_each(|track| track.append_key(time, pose));
}

impl Track {
    /// Adds a pose's value of the track's property, as its last key.
    pub(crate) fn append_key(&mut self, time: f32, pose: &Pose) {
        let (skeleton, values) = (pose.skeleton(), pose.channels().values());
        let (joint, property) = (self.joint, self.property);
        let components = 0..skeleton.rest_value(joint, property).len();
        self.times.push(time);
        self.values.extend(components.map(|component| values[skeleton.channel(joint, property, component)]));
    }
}
