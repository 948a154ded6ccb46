//! What agents decide on in parallel, and is then carried out in their order.

use throng_ai::senses::Signal;
use throng_crowd::AgentId;
use throng_nav::Location;

use crate::Event;
use crate::state::State;

#[derive(Clone, Debug)]
pub(super) enum Order {
    /// With a speed, in metres a second.
    Go(Location, f32),
    Stop,
    Face(f32),
    Open(u32),
    Send(Signal),
    #[cfg(feature = "game")]
    Request(crate::game::Request),
    Report(Event),
}

pub(super) type Orders = Vec<(AgentId, Order)>;

impl State {
    /// Every order was checked as it was given. Only its agent may have gone, whose last words still count.
    pub(super) fn carry_out(&mut self, orders: &mut Orders, events: &mut Vec<Event>) {
        for (agent, order) in orders.drain(..) {
            match order {
                Order::Go(goal, speed) => {
                    _ = self.crowd.set_goal_at(agent, goal).and(self.crowd.set_speed(agent, speed));
                }
                Order::Stop => _ = self.crowd.stop(agent),
                Order::Face(heading) => _ = self.crowd.face(agent, heading),
                Order::Send(signal) => events.extend(self.minds.send(signal).ok().map(|()| Event::Sent(agent, signal))),
                Order::Open(door) if self.ground.navmesh().is_door_open(door) == Some(true) => {}
                Order::Open(door) => {
                    events.extend(self.ground.set_door_open(door, true).ok().map(|()| Event::Opened(agent, door)));
                }
                #[cfg(feature = "game")]
                Order::Request(request) => self.minds.requests.push((agent, request)),
                Order::Report(event) => events.push(event),
            }
        }
    }
}
